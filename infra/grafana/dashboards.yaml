apiVersion: 1
providers:
  - name: Flockwork
    folder: Flockwork
    type: file
    options:
      path: /etc/grafana/dashboards
