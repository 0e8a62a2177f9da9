# Both apps with their servers and monitoring. Start it with `pnpm stack up --build --wait`; see docs/deploy.md.
name: flockwork

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 20m, max-file: "5" }

x-confined: &confined
  <<: *service
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]

x-build: &build
  context: ..
  dockerfile: infra/images/Dockerfile
  # From the environment if set there, and otherwise the Dockerfile's own.
  args: [NODE_IMAGE, TARANTOOL_IMAGE]

x-store: &store
  <<: *confined
  build: { <<: *build, target: store }
  environment:
    STORE_PEERS: &store-nodes store-1:3301,store-2:3301,store-3:3301
    STORE_PASSWORD: &store-password ${STORE_PASSWORD:?run this through pnpm stack}
    STORE_PEER_PASSWORD: ${STORE_PEER_PASSWORD:?run this through pnpm stack}
  stop_grace_period: 30s

x-cache: &cache
  <<: *confined
  build: { <<: *build, target: cache-service }
  environment:
    STORE_NODES: *store-nodes
    STORE_PASSWORD: *store-password
    CACHE_SECRET_KEY: ${CACHE_SECRET_KEY:?run this through pnpm stack}
    CACHE_CLIENT_KEYS: ${CACHE_CLIENT_KEYS:?run this through pnpm stack}
    CACHE_ADMIN_TOKEN: ${CACHE_ADMIN_TOKEN:?run this through pnpm stack}
    CACHE_SOURCES: /etc/flockwork/sources.json
    BACKEND_URL: http://backend:8080
  volumes: ["./example/sources.json:/etc/flockwork/sources.json:ro"]
  depends_on:
    store-1: { condition: service_healthy }
    store-2: { condition: service_healthy }
    store-3: { condition: service_healthy }
    backend: { condition: service_started }
  # Longer than CACHE_DRAIN_TIMEOUT.
  stop_grace_period: 30s

services:
  rabbitmq:
    <<: *service
    image: docker.io/library/rabbitmq:4.2-management
    # The node's name, and so the path of its data, comes from the host's.
    hostname: rabbitmq
    # A health check that ran as root could make the Erlang cookie first, and the broker could not read it.
    user: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: flockwork
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?run this through pnpm stack}
    ports: ["127.0.0.1:${RABBITMQ_PORT:-5672}:5672", "127.0.0.1:${RABBITMQ_HTTP_PORT:-15672}:15672"]
    volumes: ["rabbitmq:/var/lib/rabbitmq"]
    healthcheck:
      test: [CMD, rabbitmq-diagnostics, --quiet, check_port_listener, "5672"]
      interval: 10s
      timeout: 20s
      start_period: 2m
    stop_grace_period: 1m

  worker:
    <<: *confined
    build: { <<: *build, target: dedup-worker }
    environment:
      AMQP_URL: amqp://flockwork:${RABBITMQ_PASSWORD:?run this through pnpm stack}@rabbitmq
      DEDUP_QUEUE_NAME: jobs
      DEDUP_EXECUTABLE: sh /app/job.sh
      DEDUP_CONCURRENCY: "2"
    volumes: ["./example/job.sh:/app/job.sh:ro"]
    depends_on:
      rabbitmq: { condition: service_healthy }
    deploy: { replicas: 3 }
    # A worker stops as soon as its jobs have ended. Keep this above the longest job.
    stop_grace_period: 48h

  store-1:
    <<: *store
    ports: ["127.0.0.1:${STORE_1_PORT:-3301}:3301"]
    volumes: ["store-1:/var/lib/tarantool"]
  store-2:
    <<: *store
    ports: ["127.0.0.1:${STORE_2_PORT:-3302}:3301"]
    volumes: ["store-2:/var/lib/tarantool"]
  store-3:
    <<: *store
    ports: ["127.0.0.1:${STORE_3_PORT:-3303}:3301"]
    volumes: ["store-3:/var/lib/tarantool"]

  cache-1:
    <<: *cache
    ports: ["127.0.0.1:${CACHE_1_PORT:-5555}:5555", "127.0.0.1:${CACHE_1_HTTP_PORT:-9464}:9464"]
  cache-2:
    <<: *cache
    ports: ["127.0.0.1:${CACHE_2_PORT:-5556}:5555", "127.0.0.1:${CACHE_2_HTTP_PORT:-9465}:9464"]

  backend:
    <<: *confined
    image: ${NODE_IMAGE:-docker.io/library/node:26-slim}
    init: true
    user: "1000:1000"
    command: [node, /app/backend.mts]
    environment: { BACKEND_HOST: 0.0.0.0 }
    volumes: ["../tools/demo/src/example/backend.ts:/app/backend.mts:ro"]

  prometheus:
    <<: *confined
    image: docker.io/prom/prometheus:v3.5.0
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]

  grafana:
    <<: *service
    image: docker.io/grafana/grafana:12.2.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run this through pnpm stack}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./grafana/datasources.yaml:/etc/grafana/provisioning/datasources/flockwork.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/flockwork.yaml:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana

volumes:
  rabbitmq:
  store-1:
  store-2:
  store-3:
  prometheus:
  grafana:
