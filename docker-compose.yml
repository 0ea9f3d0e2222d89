# Kotra and PostgreSQL, on http://127.0.0.1:8080:
#     docker compose up
# The same on the internet, behind Caddy, as docs/hosting.md sets it up:
#     docker compose --profile caddy up
# Two servers on a Citus coordinator with two workers, on ports 8081 and 8082:
#     docker compose --profile citus up citus-server-1 citus-server-2
#
# The databases publish no port. To choose their password, set POSTGRES_PASSWORD before the first start.
# That and the server's KOTRA_* settings go in a file named .env. This needs Compose 2.24 or later.

x-password: &password
  PGPASSWORD: ${POSTGRES_PASSWORD:-kotra}

x-database-url: &database-url
  DATABASE_URL: postgres://kotra@postgres/kotra?sslmode=disable

x-settings: &settings
  - { path: .env, required: false }

# Docker's default keeps every line for good, and the server logs each request.
x-logging: &logging
  driver: local

x-database: &database
  restart: unless-stopped
  logging: *logging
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
  logging: *logging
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
    env_file: *settings
    environment:
      <<: [*password, *database-url]
      KOTRA_LISTEN: 0.0.0.0:8080
      # Caddy alone. Whoever uses the published port comes from the network's gateway, so trusting the whole network
      # would let them claim any address. For a proxy of your own on this machine, name the gateway in .env.
      KOTRA_TRUSTED_PROXIES: ${KOTRA_TRUSTED_PROXIES:-${SUBNET:-172.16.80}.2}
    ports: ["127.0.0.1:8080:8080"]
    depends_on:
      postgres: { condition: service_healthy }

  caddy:
    profiles: [caddy]
    image: caddy:2.11
    restart: unless-stopped
    logging: *logging
    environment:
      KOTRA_PUBLIC_URL: ${KOTRA_PUBLIC_URL:-https://localhost}
      KOTRA_UPSTREAM: server:8080
    # Only IPv4. Docker would relay clients of IPv6 from the gateway, and they would all share its limits.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443", "0.0.0.0:443:443/udp"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    networks:
      default:
        ipv4_address: ${SUBNET:-172.16.80}.2
    depends_on: [server]

  # `docker compose run --rm backup` makes one and tries it. Its profile keeps it out of `up`.
  backup:
    profiles: [backup]
    build: { context: ., target: backup }
    env_file: *settings
    environment:
      <<: [*password, *database-url]
    # On the host, where `docker compose down --volumes` does not reach.
    volumes: ["/var/backups/kotra:/var/backups/kotra"]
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

# Fixed, so that Caddy's address can be. If these addresses are taken, set SUBNET in .env to three other numbers.
networks:
  default:
    ipam:
      config:
        - subnet: ${SUBNET:-172.16.80}.0/24
          gateway: ${SUBNET:-172.16.80}.1
          # What Docker hands out, so that no other container gets Caddy's address.
          ip_range: ${SUBNET:-172.16.80}.128/25

volumes:
  caddy:
  postgres:
  citus-coordinator:
  citus-worker-1:
  citus-worker-2:
