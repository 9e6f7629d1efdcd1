# Gatewatch with each role and each store in a container of its own. See docs/operations.md.
name: gatewatch

x-service: &service
  restart: unless-stopped
  logging:
    driver: local
    options: { max-size: 20m, max-file: '5' }

x-settings: &settings
  DATABASE_URL: postgres://gatewatch:${POSTGRES_PASSWORD:?set it in .env to letters and digits}@postgres/gatewatch
  CLICKHOUSE_URL: http://gatewatch:${CLICKHOUSE_PASSWORD:?set it in .env to letters and digits}@clickhouse:8123/gatewatch
  GATEWATCH_ADMIN_KEY: ${GATEWATCH_ADMIN_KEY:?set it in .env to a long random key}
  GATEWATCH_PUBLIC_URL: ${GATEWATCH_PUBLIC_URL:-http://127.0.0.1:4700}
  GATEWATCH_SIGNING_KEY: ${GATEWATCH_SIGNING_KEY:-}
  GATEWATCH_TIME_ZONE: ${GATEWATCH_TIME_ZONE:-}
  GATEWATCH_OIDC_ISSUER: ${GATEWATCH_OIDC_ISSUER:-}
  GATEWATCH_OIDC_CLIENT_ID: ${GATEWATCH_OIDC_CLIENT_ID:-}
  GATEWATCH_OIDC_CLIENT_SECRET: ${GATEWATCH_OIDC_CLIENT_SECRET:-}
  GATEWATCH_TRUST_PROXY: ${GATEWATCH_TRUST_PROXY:-}
  LOG_LEVEL: ${LOG_LEVEL:-}

x-gatewatch: &gatewatch
  <<: *service
  build:
    context: .
    dockerfile: services/server/deploy/Dockerfile
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  stop_grace_period: 30s
  # The data folder holds only the signing key, which every replica must share. Uploads wait in /tmp.
  volumes: [data:/data, /tmp]
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:4700/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 10s
    timeout: 10s
    start_period: 30s
  # Not on ClickHouse: every role starts without it.
  depends_on:
    postgres: { condition: service_healthy }

services:
  ingest:
    <<: *gatewatch
    environment: { <<: *settings, ROLES: ingest }
    ports: ['${INGEST_PORTS:-127.0.0.1:4710}:4700']

  api:
    <<: *gatewatch
    environment: { <<: *settings, ROLES: api }
    ports: ['${API_PORTS:-127.0.0.1:4700}:4700']

  scheduler:
    <<: *gatewatch
    environment: { <<: *settings, ROLES: scheduler }

  postgres:
    <<: *service
    image: postgres:17.11
    # A failed statement is logged without the row that it was about, which may hold a card.
    command: [postgres, -c, log_error_verbosity=terse, -c, shared_buffers=512MB, -c, max_connections=200]
    shm_size: 256mb
    environment:
      POSTGRES_USER: gatewatch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, gatewatch]
      interval: 5s
      start_period: 30s

  clickhouse:
    <<: *service
    image: clickhouse/clickhouse-server:26.8.36.3
    environment:
      CLICKHOUSE_DB: gatewatch
      CLICKHOUSE_USER: gatewatch
      CLICKHOUSE_PASSWORD: ${CLICKHOUSE_PASSWORD:?}
    ulimits:
      nofile: 262144
    volumes:
      - clickhouse:/var/lib/clickhouse
      - ./services/server/deploy/clickhouse-logs.xml:/etc/clickhouse-server/config.d/logs.xml:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8123/ping']
      interval: 5s
      start_period: 30s

volumes:
  data:
  postgres:
  clickhouse:
