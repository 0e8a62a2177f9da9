# The worker's image with PHP and a job in it. From the repository's root, once flockwork-dedup-worker is built:
#   docker build --file infra/example/php.Dockerfile --tag php-worker infra/example
FROM flockwork-dedup-worker
USER root
RUN apt-get update && apt-get install --yes --no-install-recommends php-cli ca-certificates \
 && rm -rf /var/lib/apt/lists/*
USER 1000:1000
COPY job.php /app/
ENV DEDUP_EXECUTABLE="php /app/job.php"
