# One image for every role. Build it from the top of the repository:
#   docker build -f services/server/deploy/Dockerfile .
FROM node:20.20.2-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund && mkdir /app && mv node_modules /app/
COPY . .
RUN npm run build && npm pack --ignore-scripts && tar -xzf gatewatch-*.tgz -C /app --strip-components=1

FROM node:20.20.2-bookworm-slim
COPY --from=build /app /app
RUN ln -s /app/services/server/bin/gatewatch.mjs /usr/local/bin/gatewatch && install -d -o node -g node -m 700 /data
ENV NODE_ENV=production HOST=0.0.0.0 GATEWATCH_DATA_DIR=/data
USER node
WORKDIR /data
EXPOSE 4700
ENTRYPOINT ["gatewatch"]
CMD ["serve"]
