# The alerts and dashboards rely on the job names dedup-worker and cache-service.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: dedup-worker
    # Compose gives the name one address for each replica.
    dns_sd_configs:
      - { names: [worker], type: A, port: 9566, refresh_interval: 15s }

  - job_name: cache-service
    static_configs:
      - targets: ["cache-1:9464", "cache-2:9464"]

  - job_name: rabbitmq
    metrics_path: /metrics/detailed
    params: { family: [queue_coarse_metrics] }
    static_configs:
      - targets: ["rabbitmq:15692"]
    metric_relabel_configs:
      # Each member has a queue under a new name after every reconnect.
      - { source_labels: [queue], regex: 'flockwork\.member\..*', action: drop }

  - job_name: rabbitmq-alarms
    static_configs:
      - targets: ["rabbitmq:15692"]
    metric_relabel_configs:
      - { source_labels: [__name__], regex: "rabbitmq_alarms_.*", action: keep }
