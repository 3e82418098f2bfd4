apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 2
  selector:
    matchLabels: { app: api }
  template:
    metadata:
      labels: { app: api }
    spec:
      initContainers:
        - name: migrate
          image: registry.example.com/shop/api:1.4.2
          args: [migrate]
          resources: &small
            limits: { memory: 256Mi }
      containers:
        - name: api
          image: registry.example.com/shop/api:1.4.2
          resources: *small
          securityContext:
            privileged: false
---
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  selector: { app: api }
  ports:
    - port: 80
      targetPort: 8080
