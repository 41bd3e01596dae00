# See docs/operations.md. Put POSTGRES_PASSWORD, and any other setting, in .env.
name: touchline

x-password: &password ${POSTGRES_PASSWORD:-touchline}

x-touchline: &touchline
  build: .
  init: true
  restart: unless-stopped
  # Longer than the 20 s that a process takes, at most, to drain.
  stop_grace_period: 30s
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://touchline:${POSTGRES_PASSWORD:-touchline}@postgres:5432/touchline
    TEMPORAL_ADDRESS: temporal:7233
    TEMPORAL_UI_URL: http://127.0.0.1:8233
    HOST: 0.0.0.0
    PORT: "3000"
    METRICS_PORT: "9464"
  depends_on:
    postgres:
      condition: service_healthy
    temporal:
      condition: service_healthy

x-health: &health
  interval: 10s
  timeout: 5s
  retries: 6
  start_period: 60s

services:
  # Not published: only the other services can reach it.
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: touchline
      POSTGRES_PASSWORD: *password
    command: [postgres, -c, max_connections=300]
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, touchline]

  # Keeps its state in two databases of its own on that server.
  temporal:
    image: temporalio/auto-setup:1.28.0
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: touchline
      POSTGRES_PWD: *password
      DEFAULT_NAMESPACE_RETENTION: 720h
      TEMPORAL_ADDRESS: temporal:7233
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      <<: *health
      test: [CMD, temporal, operator, namespace, describe, --namespace, default]

  # It knows nothing of Touchline's keys, so it listens on loopback only.
  temporal-ui:
    image: temporalio/ui:2.34.0
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    ports:
      - 127.0.0.1:8233:8080
    depends_on:
      temporal:
        condition: service_healthy
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/"]

  api:
    <<: *touchline
    command: [touchline, api]
    ports:
      - ${PUBLISH:-127.0.0.1:3000}:3000
    healthcheck:
      <<: *health
      test:
        - CMD
        - node
        - -e
        - fetch("http://127.0.0.1:3000/api/v1/health").then((r) => process.exit(Number(!r.ok)))

  # docker compose up --scale worker=4
  worker:
    <<: *touchline
    command: [touchline, worker]
    healthcheck:
      <<: *health
      test:
        - CMD
        - node
        - -e
        - fetch("http://127.0.0.1:9464/metrics").then((r) => process.exit(Number(!r.ok)))

volumes:
  postgres:
