# Runs two replicas of the service, and a Service that spreads requests over them.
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
      # This covers --drain-delay-ms (5 s), --drain-ms (8 s), and the sending of the last answers.
      terminationGracePeriodSeconds: 20
      automountServiceAccountToken: false
      containers:
        - name: nqueens
          # Build this image from the Dockerfile, and push it to a registry that the cluster can reach.
          image: nqueens:2.0.0
          # A stopping pod keeps serving for 5 s, until every node has stopped sending it requests.
          args: [--drain-delay-ms=5000]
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
