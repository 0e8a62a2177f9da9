# The images of both apps and the store. From the repository's root:
#   docker build --file infra/images/Dockerfile --target dedup-worker --tag flockwork-dedup-worker .
ARG NODE_IMAGE=docker.io/library/node:26-slim
ARG TARANTOOL_IMAGE=docker.io/tarantool/tarantool:3.2.1

FROM ${NODE_IMAGE} AS build
WORKDIR /src
COPY package.json ./
RUN npm install --global "$(node -p 'require("./package.json").packageManager')"
COPY . .
RUN --mount=type=cache,target=/pnpm-store \
    export pnpm_config_store_dir=/pnpm-store pnpm_config_ignore_scripts=true pnpm_config_verify_deps_before_run=false \
 && pnpm install --frozen-lockfile \
 && pnpm --filter './packages/*' --filter './apps/*' build \
 && for app in dedup-worker cache-service; do pnpm --filter "@flockwork/$app" deploy --prod "/out/$app" || exit; done \
 && cd /out/cache-service/node_modules/zeromq/build && rm -rf darwin win32

FROM ${NODE_IMAGE} AS runtime
# As process 1, tini passes signals on and reaps what jobs leave behind.
RUN apt-get update && apt-get install --yes --no-install-recommends tini && rm -rf /var/lib/apt/lists/*
COPY LICENSE infra/images/healthcheck.js /opt/flockwork/

FROM runtime AS dedup-worker
COPY --from=build /out/dedup-worker /opt/flockwork/dedup-worker
RUN ln -s /opt/flockwork/dedup-worker/bin/dedup-worker.js /usr/local/bin/dedup-worker
# The base image's `node`, as a number so that Kubernetes can tell that it is not root.
USER 1000:1000
ENV DEDUP_WEB_LISTEN_ADDRESS=:9566
EXPOSE 9566
# Never /readyz, which fails while the broker is away: a restart would end the running jobs.
HEALTHCHECK --interval=15s --start-period=30s \
    CMD ["node", "/opt/flockwork/healthcheck.js", "DEDUP_WEB_LISTEN_ADDRESS", "/healthz"]
ENTRYPOINT ["tini", "--", "dedup-worker"]

FROM runtime AS cache-service
COPY --from=build /out/cache-service /opt/flockwork/cache-service
RUN ln -s /opt/flockwork/cache-service/bin/cache-service.js /usr/local/bin/cache-service
USER 1000:1000
ENV CACHE_LISTEN=tcp://0.0.0.0:5555 CACHE_HTTP=0.0.0.0:9464
EXPOSE 5555 9464
HEALTHCHECK --interval=15s --start-period=30s CMD ["node", "/opt/flockwork/healthcheck.js", "CACHE_HTTP", "/healthz"]
ENTRYPOINT ["tini", "--", "cache-service"]

FROM ${TARANTOOL_IMAGE} AS store
COPY apps/cache-service/lua LICENSE infra/images/healthcheck.lua infra/images/store.sh /opt/flockwork/
USER tarantool
ENV STORE_LISTEN=0.0.0.0:3301 STORE_DATA_DIR=/var/lib/tarantool
EXPOSE 3301
# store.sh says why these two variables must go.
HEALTHCHECK --interval=5s --start-period=2m \
    CMD ["env", "-u", "TT_INSTANCE_NAME", "-u", "TT_CONFIG", "tarantool", "/opt/flockwork/healthcheck.lua"]
ENTRYPOINT ["bash", "/opt/flockwork/store.sh", "/opt/flockwork/init.lua"]
CMD []
