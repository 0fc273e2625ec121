// A preload that makes `express` mean Express 4, for Muruna as well as for the application.
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) register(import.meta.url);

export function resolve(specifier, context, next) {
  return specifier === 'express'
    ? next('express4', { ...context, parentURL: import.meta.url })
    : next(specifier, context);
}
