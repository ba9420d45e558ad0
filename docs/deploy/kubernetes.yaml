apiVersion: apps/v1
kind: Deployment
metadata:
  name: nqueens
spec:
  replicas: 2
  selector:
    matchLabels: { app: nqueens }
  template:
    metadata:
      labels: { app: nqueens }
    spec:
      terminationGracePeriodSeconds: 20 # The delay, the drain, and time for the last answers.
      automountServiceAccountToken: false
      containers:
        - name: nqueens
          image: nqueens:2.0.0 # Build it from the Dockerfile, and push it where the cluster can pull.
          args: [--drain-delay-ms=5000] # Keeps serving until the endpoint is gone everywhere.
          ports:
            - { name: http, containerPort: 8080 }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
          resources:
            requests: { cpu: "2", memory: 512Mi }
            limits: { cpu: "2", memory: 512Mi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
---
apiVersion: v1
kind: Service
metadata:
  name: nqueens
spec:
  selector: { app: nqueens }
  ports:
    - { name: http, port: 80, targetPort: http }
