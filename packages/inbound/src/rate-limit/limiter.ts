import type {
  ClientCount,
  LimitDecision,
  LimitGuard,
  LimitRule,
  LimitSettings,
  LimitStatus,
  LimitStore,
  LimitVerdict,
  Runtime,
} from '@muruna/core';
import type { Request, Response } from 'express';
import { type Counter, ownCounter, thirdPartyCounter } from './counter.ts';
import type { RateLimitOptions, Ticket } from './options.ts';
import { TicketOffice } from './tickets.ts';
import { WaitingRoom } from './waiting-room.ts';

type Slots = Record<symbol, Ticket | undefined>;

/** One named limit: its settings, its counts and its decisions. */
export class Limiter implements LimitGuard {
  readonly kind = 'limit';
  readonly name: string;
  readonly counter: Counter;
  settings: LimitSettings;
  readonly #runtime: Runtime;
  readonly #store: LimitStore;
  readonly #tickets: TicketOffice;
  readonly #waitingRoom: WaitingRoom;
  /** Where a request keeps its ticket for this limit. */
  readonly #slot = Symbol('muruna.ticket');
  /** Stands in, when a client is looked up, for a limit that only a request can tell. */
  #latestLimit = 1;

  constructor(options: RateLimitOptions, settings: LimitSettings, runtime: Runtime, store: LimitStore) {
    this.name = options.name;
    this.settings = settings;
    this.counter = options.store === undefined ? ownCounter(store) : thirdPartyCounter(options, runtime.events);
    this.#runtime = runtime;
    this.#store = store;
    this.#tickets = new TicketOffice(options, runtime);
    this.#waitingRoom = new WaitingRoom(runtime.alarms);
  }

  configure(settings: LimitSettings): void {
    this.settings = settings;
  }

  status(): LimitStatus {
    return { keys: this.#store.localKeys(this.#lookUpRule().scope), waiting: this.#waitingRoom.size };
  }

  async inspect(client: string): Promise<ClientCount> {
    const rule = this.#lookUpRule();
    const counts = await Promise.all(this.#tickets.lookUp(client).map((key) => this.counter.peek(key, rule)));
    const { used, remaining, resetMs } = counts.find((count) => count.used > 0) ?? (counts[0] as LimitDecision);
    return { used, remaining: this.settings.limit === undefined ? undefined : remaining, resetMs };
  }

  async clear(client: string): Promise<void> {
    await Promise.all(this.#tickets.lookUp(client).map((key) => this.counter.reset(key, this.#lookUpRule())));
  }

  issue(req: Request, res: Response, settings: LimitSettings): Promise<Ticket> {
    return this.#tickets.issue(req, res, settings);
  }

  /** Undefined until this limit has been asked to decide on the request. */
  ticketOf(res: Response): Ticket | undefined {
    return (res.locals as Slots)[this.#slot];
  }

  /** Answers directly unless the store is remote or the request must wait. */
  decide(ticket: Ticket): LimitDecision | Promise<LimitDecision> {
    (ticket.res.locals as Slots)[this.#slot] = ticket;
    this.#latestLimit = ticket.rule.limit;
    const decision = this.counter.charge(ticket);
    return decision instanceof Promise ? decision.then((late) => this.#act(ticket, late)) : this.#act(ticket, decision);
  }

  #act(ticket: Ticket, decision: LimitDecision): LimitDecision | Promise<LimitDecision> {
    const { isEnforced } = ticket;
    if (!decision.isAllowed) {
      const verdict = decision.source === 'none' ? 'unavailable' : 'refused';
      return this.#report(ticket, isEnforced ? verdict : 'observed', decision);
    }
    if (decision.waitMs === 0 || !isEnforced) return this.#report(ticket, 'allowed', decision);
    if (this.#waitingRoom.isFull) {
      void this.counter.refund(ticket, decision);
      return this.#report(ticket, 'refused', { ...decision, isAllowed: false, retryAfterMs: decision.waitMs });
    }
    this.#report(ticket, 'delayed', decision);
    return this.#waitingRoom.hold(ticket.res, decision.waitMs).then(() => {
      const { moreInMs, resetMs, waitMs } = decision;
      ticket.decision = { ...decision, moreInMs: Math.max(0, moreInMs - waitMs), resetMs: resetMs - waitMs };
      return ticket.decision;
    });
  }

  #report(ticket: Ticket, verdict: LimitVerdict, decision: LimitDecision): LimitDecision {
    ticket.decision = decision;
    this.#runtime.events.emit('limit', { name: this.name, verdict, client: ticket.digest });
    return decision;
  }

  #lookUpRule(): LimitRule {
    return this.#tickets.rule(this.settings, this.settings.limit ?? this.#latestLimit);
  }
}
