import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { eventually } from '../drills/waiting.ts';
import { send } from './callers.ts';
import { freePort, scratchFolder, start } from './processes.ts';
import { findProgram } from './programs.ts';

/** nginx on a free loopback port until the test ends, taking these URLs in turn. */
export const nginxBefore = (...upstreams) => nginxSetting('X-Forwarded-For $proxy_add_x_forwarded_for', ...upstreams);

/** The same, with `header` as its one `proxy_set_header`. */
export async function nginxSetting(header, ...upstreams) {
  const { url, stop } = await startNginx(`proxy_set_header ${header};`, upstreams);
  onTestFinished(stop);
  return url;
}

/** `directives` go in the location, and `upstreamDirectives` after the servers. */
export async function startNginx(directives, upstreams, upstreamDirectives = '') {
  const folder = scratchFolder();
  const address = `127.0.0.1:${await freePort()}`;
  const tempPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${folder};`);
  const servers = upstreams.map((url) => `server ${new URL(url).host};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
    http {
      access_log off; ${tempPaths.join(' ')}
      upstream service { ${servers.join(' ')} ${upstreamDirectives} }
      server {
        listen ${address};
        location = /ready { return 204; }
        location / { proxy_pass http://service; ${directives} }
      }
    }`,
  );
  const nginx = start(findProgram('nginx'), ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  if (!(await eventually(() => send(`http://${address}/ready`).catch(() => false)))) throw new Error(nginx.output);
  return { url: `http://${address}`, stop: () => nginx.stop() };
}
