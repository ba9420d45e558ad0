# Runs two replicas of the service behind nginx. Start them with
#     docker compose -f docs/deploy/compose.yaml up --build
# and then open http://localhost:8080/queens/.
name: nqueens
services:
  nqueens-1: &replica
    build: ../..
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    stop_grace_period: 12s
    deploy:
      resources:
        limits: { cpus: "1", memory: 512M }
    # nginx resolves a name only when it starts, so a replica needs an address that survives restarts.
    networks: { default: { ipv4_address: 172.30.51.2 } }
  nqueens-2:
    <<: *replica
    networks: { default: { ipv4_address: 172.30.51.3 } }

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports: ["127.0.0.1:8080:80"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      nqueens-1: { condition: service_healthy }
      nqueens-2: { condition: service_healthy }

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.51.0/28, ip_range: 172.30.51.8/29 }]
