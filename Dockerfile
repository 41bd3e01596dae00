# Debian, not Alpine: Temporal's native core needs glibc.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run setup && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# The native core reads the system's certificates, for a Temporal server behind TLS.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/*
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/config config
COPY --from=build /app/prompts prompts
COPY --from=build /app/sql sql
RUN ln -s /app/dist/cli/main.js /usr/local/bin/touchline
USER node
EXPOSE 3000
CMD ["touchline", "api"]
