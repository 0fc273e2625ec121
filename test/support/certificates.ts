import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './processes.ts';

/** A new authority, with a certificate for a server on loopback and one for a client called checkout. */
export function makeCertificates() {
  const cwd = scratchFolder();
  const make = (name, ...options) => {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=${name}`;
    const files = ['-keyout', `${name}.key`, '-out', `${name}.pem`];
    execFileSync('openssl', [...request.split(' '), ...files, ...options], { cwd, stdio: 'pipe' });
    return { cert: readFileSync(join(cwd, `${name}.pem`)), key: readFileSync(join(cwd, `${name}.key`)) };
  };
  const ca = make('authority').cert;
  const signed = ['-CA', 'authority.pem', '-CAkey', 'authority.key', '-addext', 'basicConstraints=CA:FALSE'];
  return {
    ca,
    server: make('server', ...signed, '-addext', 'subjectAltName=IP:127.0.0.1,DNS:shipping.test'),
    client: make('checkout', ...signed),
  };
}
