services:
  api:
    build: .
    ports:
      - "127.0.0.1:8080:8080"
  db:
    image: postgres:17.2
    ports:
      - "127.0.0.1:5432:5432"
