# docs/on-call.md says what to do about each. Keep the groups of the apps that you run.
groups:
  - name: dedup-worker
    rules:
      - alert: NoWorkers
        expr: absent(up{job="dedup-worker"} == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No worker answers Prometheus.

      - alert: WorkerDown
        expr: up{job="dedup-worker"} == 0 and on () up{job="dedup-worker"} == 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not answer Prometheus."

      # RabbitMQ tells only those who publish of an alarm, so an idle worker does not see it.
      - alert: BrokerAlarm
        expr: rabbitmq_alarms_memory_used_watermark + rabbitmq_alarms_free_disk_space_watermark > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is short of memory or disk, and takes no jobs or probes."

      # One alert for a fault of the broker, which hundreds of workers may see at once.
      - alert: FarmCutOff
        expr: |
          avg(1 - dedup_broker_connected) >= 0.5
          unless on () rabbitmq_alarms_memory_used_watermark + rabbitmq_alarms_free_disk_space_watermark > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the workers cannot use RabbitMQ."

      - alert: WorkerCutOff
        expr: |
          dedup_broker_connected == 0 and on () avg(1 - dedup_broker_connected) < 0.5
          unless on () rabbitmq_alarms_memory_used_watermark + rabbitmq_alarms_free_disk_space_watermark > 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot use RabbitMQ, though most workers can."

      # More workers would not empty a parking queue or a failed-jobs queue.
      - alert: JobQueueFilling
        expr: |
          rabbitmq_detailed_queue_messages_ready{queue!~"flockwork[.].*|.*[.]failed"} > 100
          and delta(rabbitmq_detailed_queue_messages_ready[30m]) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} messages wait in {{ $labels.queue }}, and their number grows."

      # Long jobs end seldom, so a single failure can be a large share.
      - alert: JobsFailing
        expr: |
          sum(rate(dedup_jobs_total{outcome=~"retry|rejected"}[30m])) / sum(rate(dedup_jobs_total[30m])) > 0.25
          and sum(increase(dedup_jobs_total{outcome=~"retry|rejected"}[30m])) > 3.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of jobs fail."

      - alert: JobsGivenUp
        expr: sum(increase(dedup_failed_jobs_total[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: Jobs have used up their attempts, and are in the failed-jobs queue.

      # Many workers may count the same silent member, so this is one alert for the farm.
      - alert: SilentMembers
        expr: max(increase(dedup_silent_members_total[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: A member of the farm stopped answering without saying goodbye.

      - alert: OverlappingJobs
        expr: sum(increase(dedup_overlaps_total[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: A job ran on two hosts at once.

      - alert: LockDirectoryFailing
        expr: increase(dedup_lock_dir_errors_total[5m]) > 0
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot use its lock directory."

  - name: cache-service
    rules:
      - alert: CacheInstanceDown
        expr: up{job="cache-service"} == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not answer Prometheus."

      - alert: NoCacheInstances
        expr: absent(up{job="cache-service"} == 1)
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: No cache instance answers Prometheus.

      - alert: CacheQueueFilling
        expr: sum without (lane) (avg_over_time(cache_queue_depth[1m])) / cache_queue_size > 0.5
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "The queue of {{ $labels.instance }} is {{ $value | humanizePercentage }} full."

      # The reasons left out are a client's own mistakes, and a stop, after which the client tries another instance.
      # An instance that has answered nothing yet has no cache_requests_total, hence the `or`.
      - alert: CacheRefusing
        expr: |
          sum without (reason) (
            rate(cache_refusals_total{reason!~"bad_request|unsupported_version|unknown_type|too_large|draining"}[2m])
          ) > 0.01 * (sum without (type) (rate(cache_requests_total[2m])) or 0 * cache_queue_size)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} refuses {{ $value | humanize }} calls a second."

      # With a window longer than `for`, a single failure in a quiet hour would be enough.
      - alert: BackendFailing
        expr: |
          sum by (type) (rate(cache_backend_calls_total{outcome=~"backend_.*"}[2m]))
          / sum by (type) (rate(cache_backend_calls_total[2m])) > 0.1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the backend's calls for {{ $labels.type }} fail."

  - name: cache-store
    rules:
      - alert: StoreNoLeader
        expr: max without (node) (cache_store_node_in_use) == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} finds no leader among the store's nodes."

      # STORE_FULL is an answer and not a refusal, so CacheRefusing misses it. A full node hovers around its limit as rows
      # expire. A single node, whose term is 0, has no links, so its problem is its memory or its disk.
      - alert: StoreFull
        expr: |
          max(cache_store_node_memory_used_bytes / cache_store_node_memory_limit_bytes) > 0.98
          or max(cache_store_node_problem == 1 and cache_store_node_term == 0)
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: The store has no memory or disk left for new sessions.

      - alert: StoreLeaderChanged
        expr: max(increase(cache_store_leader_changes_total[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: The store has a new leader.

      - alert: StoreNodeDown
        expr: min by (node) (cache_store_node_up) == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.node }} is out of reach of one cache instance or more."

      - alert: StoreReplicationLag
        expr: max by (node) (cache_store_node_lag_seconds) > 1
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.node }} is {{ $value | humanizeDuration }} behind the leader."

      - alert: StoreMemoryFilling
        expr: max by (node) (cache_store_node_memory_used_bytes / cache_store_node_memory_limit_bytes) > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.node }} uses {{ $value | humanizePercentage }} of STORE_MEMORY_MB."

      # While a node is down, each of the others reports its broken link to it.
      - alert: StoreNodeProblem
        expr: max by (node) (cache_store_node_problem) == 1 unless on () cache_store_node_up == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.node }} reports a problem, which `cache-service store status` names."
