# Banneret with PostgreSQL, Redis and Celery. See docs/running.md.

x-banneret: &banneret
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://banneret:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/banneret
    REDIS_URL: redis://redis
    BANNERET_HOSTS: ${BANNERET_HOSTS:-localhost}
  volumes:
    - data:/data

services:
  web:
    <<: *banneret
    ports:
      - ${BANNERET_PORT:-127.0.0.1:8000}:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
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

  beat:
    <<: *banneret
    command: [beat]
    depends_on:
      web: {condition: service_healthy}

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

volumes:
  data:
  postgres:
