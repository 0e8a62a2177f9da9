# Workers for one queue. Each pod is one host of the farm; see docs/deploy.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: dedup-worker
spec:
  replicas: 3
  selector:
    matchLabels: { app.kubernetes.io/name: dedup-worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: dedup-worker }
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    spec:
      # A worker stops as soon as its jobs have ended. Keep this above the longest job.
      terminationGracePeriodSeconds: 172800
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: worker
          # Yours, made as infra/example/php.Dockerfile shows.
          image: php-worker
          env:
            - name: AMQP_URL
              valueFrom:
                secretKeyRef: { name: dedup-worker, key: amqp-url }
            - { name: DEDUP_QUEUE_NAME, value: jobs }
            - { name: DEDUP_CONCURRENCY, value: "2" }
          ports:
            - { name: metrics, containerPort: 9566 }
          # /healthz never depends on the broker, so an outage does not get running jobs killed.
          livenessProbe:
            httpGet: { path: /healthz, port: metrics }
            periodSeconds: 30
            timeoutSeconds: 10
            failureThreshold: 10
          # Holds back a rollout whose workers cannot consume.
          readinessProbe:
            httpGet: { path: /readyz, port: metrics }
            timeoutSeconds: 5
          # No CPU limit: throttled along with its jobs, the worker would answer other hosts late.
          resources:
            requests: { cpu: 500m, memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          emptyDir: {}
