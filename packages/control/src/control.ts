import type { ControlStore, Fault, Runtime } from '@muruna/core';
import express, { type Router } from 'express';
import type { ControlParts } from './api/operations.ts';
import { controlRouter } from './api/router.ts';
import { Tokens } from './api/tokens.ts';
import { Fleet } from './fleet/fleet.ts';
import type { ControlOptions } from './options.ts';
import { injectFault } from './overrides/faults.ts';
import { Ledger } from './overrides/ledger.ts';
import { watchPolicyFile } from './policy-file/watch.ts';
import { LiveSettings } from './settings/live-settings.ts';
import type { GuardName } from './settings/paths.ts';
import { Reporter } from './status/reporter.ts';

/** Everything that changes an instance while it runs. It must exist before any guard does. */
export class Control {
  readonly settings: LiveSettings;
  readonly #ledger: Ledger;
  readonly #runtime: Runtime;
  readonly #options: ControlOptions;
  readonly #tokens: Tokens;
  readonly #reporter: Reporter | undefined;
  #stopWatching: (() => void) | undefined;
  #parts: ControlParts | undefined;
  #router: Router | undefined;
  #isReady = true;

  /** Throws for a weak token. `isShared` says that `join` will be given a store. */
  constructor(runtime: Runtime, options: ControlOptions & { version?: string | undefined }, isShared: boolean) {
    const { allowFaults = false } = options;
    this.#runtime = runtime;
    this.#options = options;
    this.#tokens = new Tokens(options);
    this.settings = new LiveSettings(runtime, allowFaults);
    this.#ledger = new Ledger(runtime, this.settings, () => this.#parts?.fleet.now() ?? runtime.clock.epochMs());
    // Activity is counted only where somebody could ask for it.
    this.#reporter =
      isShared || this.#tokens.exist ? new Reporter(runtime, this.#ledger, this.settings, options.version) : undefined;
    runtime.events.on('shutdown', () => {
      this.#isReady = false;
    });
  }

  /** Throws when the file is bad. */
  loadPolicyFile(): void {
    const { policyFile } = this.#options;
    if (policyFile !== undefined) this.#stopWatching = watchPolicyFile(policyFile, this.settings, this.#runtime.events);
  }

  /** Returns a function that ends the fault early. */
  injectFault(guard: GuardName, fault: Fault): () => void {
    return injectFault(this.settings, this.#runtime.clock, guard, fault);
  }

  /** Starts sharing overrides with the service's other instances, if there is a store. */
  join(store: ControlStore | undefined): void {
    const reporter = this.#reporter;
    if (reporter === undefined) return;
    const fleet = new Fleet(this.#ledger, store, this.#runtime, reporter);
    const { service } = this.#options;
    this.#parts = { service, runtime: this.#runtime, settings: this.settings, ledger: this.#ledger, fleet };
  }

  /** How many instances were live, this one included, when Redis was last reached. */
  fleetSize(): number {
    return this.#parts?.fleet.size ?? 1;
  }

  /** Health checks and the control API. No dependency, Redis included, makes an instance unready. */
  router(): Router {
    this.#router ??= express
      .Router()
      .get('/healthz', (_req, res) => void res.set('Cache-Control', 'no-store').json({ status: 'ok' }))
      .get('/readyz', async (_req, res) => {
        // A new instance should take no traffic before it knows of the overrides in force.
        await this.#parts?.fleet.joined;
        const isReady = this.#isReady && !this.#runtime.serving.isDrained;
        res.set('Cache-Control', 'no-store').status(isReady ? 200 : 503);
        res.json({ status: isReady ? 'ready' : 'draining' });
      })
      .use('/control', controlRouter(this.#tokens, this.#parts));
    return this.#router;
  }

  async close(): Promise<void> {
    this.#isReady = false;
    this.#stopWatching?.();
    this.#reporter?.close();
    await this.#parts?.fleet.close();
    this.#ledger.close();
  }
}
