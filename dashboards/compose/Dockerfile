FROM node:22-bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends redis-server && rm -rf /var/lib/apt/lists/*
USER node
COPY --chown=node . /home/node/muruna
WORKDIR /home/node/muruna
RUN npx -y pnpm@12 install --frozen-lockfile && node scripts/build.mjs
CMD ["node", "--import", "tsx", "demo/src/main.ts", "--redis", "--host", "0.0.0.0"]
