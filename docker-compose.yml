# Banneret with PostgreSQL, Redis and Celery. See docs/hosting.md.

x-banneret: &banneret
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://banneret:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/banneret
    REDIS_URL: redis://redis
    DJANGO_SETTINGS_MODULE: config.settings
    BANNERET_HOSTS: ${BANNERET_HOSTS:-localhost}
    BANNERET_URL: ${BANNERET_URL:-}
    BANNERET_WEBHOOK_HOSTS: ${BANNERET_WEBHOOK_HOSTS:-}
    BANNERET_SIGN_UP: ${BANNERET_SIGN_UP:-closed}
    # A proxy on the host reaches the container from the gateway of a Docker network, in one of these ranges.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1${BANNERET_URL:+,172.16.0.0/12,192.168.0.0/16}}
  volumes:
    - data:/data

services:
  web:
    <<: *banneret
    ports:
      - ${BANNERET_PORT:-127.0.0.1:8000}:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/healthz')"]
      interval: 5s
      start_period: 60s

  worker:
    <<: *banneret
    command: [worker]
    # The web service migrates the database first.
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD, celery, --app=config.celery, inspect, ping]
      interval: 60s

  beat:
    <<: *banneret
    command: [beat]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      # Beat rewrites this file each time that a task falls due.
      test: [CMD-SHELL, "find /data -name 'beat-schedule*' -mmin -1 | grep -q ."]
      interval: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: banneret
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=localhost, --username=banneret]
      interval: 3s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    # It needs no volume: a job is a row in PostgreSQL, and beat sends again whatever Redis loses.
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s

volumes:
  data:
  postgres:
