import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addAudit } from './commands/audit.ts';
import { addChanges } from './commands/changes.ts';
import { addCheck } from './commands/check.ts';
import { addCount } from './commands/count.ts';
import { addDashboards } from './commands/dashboards.ts';
import { addReview } from './commands/review.ts';
import { addRoutes } from './commands/routes.ts';
import { addStatus } from './commands/status.ts';
import { addTimeline } from './commands/timeline.ts';
import { addTop } from './commands/top.ts';

const COMMANDS = [
  addStatus,
  addRoutes,
  addTop,
  addChanges,
  addCount,
  addAudit,
  addCheck,
  addReview,
  addTimeline,
  addDashboards,
];

const EPILOGUE = `
Environment:
  MURUNA_URL    where the service mounts ops(), such as http://127.0.0.1:9464
  MURUNA_TOKEN  the service's control token

Examples:
  muruna breaker open shipping --for 15m --reason "shipping is down"
  muruna set clients.shipping.timeoutMs=500
  muruna undo --all

Exit codes: 0 done, 1 refused or invalid, 2 wrong usage, 3 service unreachable, 4 token not accepted.`;

export function createProgram(): Command {
  // The path is from dist/cli, where this file is built to.
  const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
  const program = new Command('muruna')
    .description('See what a service is doing, and change it without a deploy.')
    .version(version, '--version', 'print the version')
    .option('--url <url>', 'where the service mounts ops() (default: MURUNA_URL)')
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for usage.')
    .addHelpText('after', EPILOGUE)
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program;
}
