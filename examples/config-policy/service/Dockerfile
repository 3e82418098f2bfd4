ARG NODE=22.12
FROM node:${NODE} AS build
WORKDIR /app
COPY . .
RUN npm ci \
  && npm run build

FROM node:${NODE}-slim
COPY --from=build /app /app
USER node
CMD ["node", "/app/main.js"]
