#!/usr/bin/env node
import { CommanderError } from 'commander';
import { EXIT, Failure } from './failure.ts';
import { plain, showJson } from './format.ts';
import { createProgram } from './program.ts';

function report(error: unknown): void {
  if (!(error instanceof Failure || error instanceof CommanderError)) throw error;
  const isUsage = error instanceof CommanderError;
  process.exitCode = isUsage && error.exitCode !== 0 ? EXIT.usage : error.exitCode;
  if (process.exitCode !== 0 && process.argv.includes('--json')) {
    console.log(showJson({ error: error.message, ...(isUsage ? {} : error.details) }));
  } else if (!isUsage) {
    console.error(error.message.split('\n').map(plain).join('\n'));
  }
}

createProgram().parseAsync().catch(report);
