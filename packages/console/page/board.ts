import { fleetOf, sentences, showSpan, type Verdict, verdictOn } from '@muruna/control/verdict';
import type { ServiceStatus } from '@muruna/core';
import type { Api, ApiFailure } from './api.ts';
import { CHARTS, Chart } from './charts/chart.ts';
import { seriesOf } from './charts/series.ts';
import type { Desk } from './dialogs/desk.ts';
import { Modal } from './dialogs/modal.ts';
import { openAction } from './dialogs/open.ts';
import { h } from './dom/element.ts';
import { patch } from './dom/patch.ts';
import { Feed } from './feed.ts';
import { Triage } from './problems/triage.ts';
import { type DependencyChoices, dependenciesPanel } from './views/dependencies.ts';
import { auditPanel, eventsPanel } from './views/history.ts';
import { shedsPanel } from './views/inbound.ts';
import { featuresPanel, instancesPanel, queuesPanel } from './views/inventory.ts';
import { limitsPanel } from './views/limits.ts';
import { masthead } from './views/masthead.ts';
import { overridesPanel } from './views/overrides.ts';
import type { View } from './views/parts.ts';
import { plainPanels } from './views/plain.ts';
import { problemsPanel } from './views/problems.ts';
import { routesPanel } from './views/routes.ts';
import { unguardedPanel } from './views/unguarded.ts';

const TICK_MS = 1000;

/** Old data is never an all-clear. */
function staleVerdict({ failure, ageMs }: Feed): Verdict {
  const age = `What you see is ${showSpan(ageMs)} old, and may no longer be true. Still trying.`;
  const headline = failure ? 'Connection lost' : 'Waiting for the service';
  return { tone: 'critical', headline, detail: sentences(failure?.message, age) };
}

/** The page of someone who has signed in. It lasts until they sign out or the service stops taking their token. */
export class Board {
  readonly #desk: Desk;
  readonly #onLeave: (failure?: ApiFailure) => void;
  readonly #triage = new Triage();
  readonly #charts = CHARTS.map((plan) => new Chart(plan));
  readonly #masthead = h('header', { class: 'masthead' });
  readonly #top = h('div', { class: 'top' });
  readonly #details = h('div', { class: 'details' });
  readonly #ticker = setInterval(() => this.#draw(), TICK_MS);
  #choices: DependencyChoices = { filter: '', showsAll: false };

  constructor(api: Api, status: ServiceStatus, onLeave: (failure?: ApiFailure) => void) {
    const feed = new Feed(api, status, () => this.#draw());
    this.#desk = { api, feed, modal: new Modal() };
    this.#onLeave = onLeave;
    const charts = h(
      'div',
      { class: 'charts' },
      this.#charts.map(({ element }) => element),
    );
    document.body.replaceChildren(
      this.#masthead,
      h('main', {}, this.#top, charts, this.#details),
      this.#desk.modal.element,
    );
    // Headings stick below the masthead, whose height depends on the screen.
    new ResizeObserver(() => document.body.style.setProperty('--masthead', `${this.#masthead.offsetHeight}px`)).observe(
      this.#masthead,
    );
    // Browsers slow a hidden tab's timers down.
    document.onvisibilitychange = () => document.hidden || feed.refresh();
    this.#draw();
    feed.refresh();
  }

  #leave(failure?: ApiFailure): void {
    clearInterval(this.#ticker);
    document.onvisibilitychange = null;
    this.#desk.feed.stop();
    for (const chart of this.#charts) chart.destroy();
    this.#onLeave(failure);
  }

  #choose(choices: Partial<DependencyChoices>): void {
    this.#choices = { ...this.#choices, ...choices };
    this.#draw();
  }

  #draw(): void {
    const { feed, modal } = this.#desk;
    if (!this.#masthead.isConnected) {
      feed.stop();
      return;
    }
    if (feed.failure?.kind === 'token' || feed.failure?.kind === 'off') {
      this.#leave(feed.failure);
      return;
    }
    const { status, now } = feed;
    const fleet = fleetOf(status);
    const problems = this.#triage.problems(fleet, now);
    const verdict = feed.isStale ? staleVerdict(feed) : verdictOn(fleet, problems);
    const view: View = { feed, fleet, problems, verdict, now, open: (action) => openAction(this.#desk, action) };
    const dependencies = dependenciesPanel(view, this.#choices, (choices) => this.#choose(choices));
    const guards = [unguardedPanel(view), limitsPanel(view), shedsPanel(view), plainPanels(view)];
    const details = [
      h('div', { class: 'wide' }, routesPanel(view)),
      h('div', { class: 'wide' }, dependencies),
      h('div', { class: 'column' }, guards, eventsPanel(view), auditPanel(view)),
      h('div', { class: 'column' }, featuresPanel(view), queuesPanel(view), instancesPanel(view)),
    ];
    document.title = `${verdict.headline} · ${status.service}`;
    this.#masthead.toggleAttribute('data-stale', feed.isStale);
    patch([
      [this.#masthead, masthead(view, () => this.#leave())],
      [this.#top, [problemsPanel(view), overridesPanel(view)]],
      [this.#details, details],
    ]);
    modal.refresh();
    const series = seriesOf(status);
    for (const chart of this.#charts) chart.draw(series);
  }
}
