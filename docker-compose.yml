# Kotra and PostgreSQL, on http://127.0.0.1:8080:
#     docker compose up
# Two servers on a Citus coordinator with two workers, on ports 8081 and 8082:
#     docker compose --profile citus up citus-server-1 citus-server-2
#
# The databases publish no port. To choose their password, set POSTGRES_PASSWORD before the first start.

x-password: &password
  PGPASSWORD: ${POSTGRES_PASSWORD:-kotra}

x-database: &database
  restart: unless-stopped
  command: postgres -c max_connections=300
  shm_size: 256m
  environment:
    # Citus's nodes sign in to each other with it.
    <<: *password
    POSTGRES_USER: kotra
    POSTGRES_DB: kotra
    POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-kotra}
    POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --data-checksums
  healthcheck:
    # Over TCP, because the temporary server of the first start answers on the socket.
    test: [CMD, pg_isready, --host=127.0.0.1, --username=kotra]
    interval: 2s
    timeout: 5s
    retries: 30

# The image's own health check asks /readyz.
x-kotra: &kotra
  build: .
  restart: unless-stopped
  stop_grace_period: 40s
  read_only: true
  # Batches of imports wait here. They can be too large for a tmpfs, which takes memory.
  volumes: [/tmp]
  cap_drop: [ALL]

x-citus-node: &citus-node
  <<: *database
  profiles: [citus]
  image: citusdata/citus:13.2.0-alpine

x-citus-server: &citus-server
  <<: *kotra
  profiles: [citus]
  environment:
    <<: *password
    KOTRA_LISTEN: 0.0.0.0:8080
    # Citus makes itself a certificate that sqlx refuses.
    DATABASE_URL: postgres://kotra@citus-worker-1,citus-worker-2/kotra?sslmode=disable&load_balance_hosts=random
  depends_on:
    citus-distribute: { condition: service_completed_successfully }

services:
  postgres:
    <<: *database
    image: postgres:17
    volumes: ["postgres:/var/lib/postgresql/data"]

  server:
    <<: *kotra
    environment:
      <<: *password
      KOTRA_LISTEN: 0.0.0.0:8080
      DATABASE_URL: postgres://kotra@postgres/kotra?sslmode=disable
    ports: ["127.0.0.1:8080:8080"]
    depends_on:
      postgres: { condition: service_healthy }

  citus-coordinator:
    <<: *citus-node
    volumes: ["citus-coordinator:/var/lib/postgresql/data"]

  citus-worker-1:
    <<: *citus-node
    volumes: ["citus-worker-1:/var/lib/postgresql/data"]

  citus-worker-2:
    <<: *citus-node
    volumes: ["citus-worker-2:/var/lib/postgresql/data"]

  # This and the next run once at every `up`. They are two because Kotra's image has no psql.
  citus-register:
    <<: *citus-node
    restart: "no"
    healthcheck: { disable: true }
    command:
      - psql
      - --dbname=postgres://kotra@citus-coordinator/kotra?sslmode=disable
      - --set=ON_ERROR_STOP=1
      - --command=SELECT citus_set_coordinator_host('citus-coordinator', 5432)
      - --command=SELECT citus_add_node('citus-worker-1', 5432)
      - --command=SELECT citus_add_node('citus-worker-2', 5432)
    depends_on:
      citus-coordinator: { condition: service_healthy }
      citus-worker-1: { condition: service_healthy }
      citus-worker-2: { condition: service_healthy }

  citus-distribute:
    <<: *citus-server
    restart: "no"
    healthcheck: { disable: true }
    command: distribute
    depends_on:
      citus-register: { condition: service_completed_successfully }

  citus-server-1:
    <<: *citus-server
    ports: ["127.0.0.1:8081:8080"]

  citus-server-2:
    <<: *citus-server
    ports: ["127.0.0.1:8082:8080"]

volumes:
  postgres:
  citus-coordinator:
  citus-worker-1:
  citus-worker-2:
