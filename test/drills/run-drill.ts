import { readRunbook } from './runbook.ts';
import { SPEED } from './speed.ts';
import { eventually } from './waiting.ts';

const MANUAL_MS = 30 * 60_000;

function quoteLines(narrator, text, margin = '  ') {
  for (const line of text.trimEnd().split('\n')) narrator.say(`${margin}${line}`.trimEnd());
}

function showRow({ metric, value }) {
  const labels = Object.entries(metric).map(([name, text]) => `${name}="${text}"`);
  return `{${labels.join(', ')}} ${Number(Number(value[1]).toPrecision(3))}`;
}

/** One drill, from the fault to the undo. Every command and query is read from the alert's runbook. */
class DrillRun {
  constructor(drill, rig, narrator, isManual) {
    Object.assign(this, { drill, rig, narrator, isManual });
    this.runbook = readRunbook(rig.runbooks, drill.alert);
    this.labels = { job: rig.job, ...drill.labels };
    /** What a row must not contradict to be about this drill. */
    this.choices = drill.choices;
    this.subject = { ...this.labels, ...(drill.choices?.LIMIT && { limit: drill.choices.LIMIT }) };
  }

  /** Stops the drill when a step fails, since the later ones would only wait in vain. */
  require(claim, isTrue) {
    this.narrator.check(claim, Boolean(isTrue));
    if (!isTrue) throw new Error(`Expected, but not seen: ${claim}`);
  }

  async findAlert() {
    const wanted = Object.entries({ alertname: this.drill.alert, ...this.labels });
    const alerts = await this.rig.prometheus.alerts();
    return alerts.find(({ labels }) => wanted.every(([name, value]) => labels[name] === value));
  }

  async rows(query) {
    const isOurs = ({ metric }) =>
      Object.entries(this.subject).every(([name, value]) => (metric[name] ?? value) === value);
    return (await this.rig.prometheus.query(query)).filter(isOurs);
  }

  async allHold(queries) {
    return (await Promise.all(queries.map((query) => this.rows(query)))).every((rows) => rows.length > 0);
  }

  async paste(commands) {
    quoteLines(this.narrator, commands, '$ ');
    const { code, output } = await this.rig.shell(`${this.alert?.annotations.shell ?? ''}\n${commands}`, this.choices);
    quoteLines(this.narrator, output);
    return code;
  }

  async awaitQuiet(claim) {
    this.require(claim, await eventually(async () => !(await this.findAlert())));
  }

  async awaitAlert() {
    this.narrator.scene(`Wait for ${this.drill.alert}`);
    this.alert = await eventually(async () => {
      const alert = await this.findAlert();
      return alert?.state === 'firing' && alert;
    });
    if (!this.alert) await this.diagnose();
    this.require('The alert fired.', this.alert);
    const { summary, description, shell } = this.alert.annotations;
    this.narrator.say(`[${this.alert.labels.severity}] ${summary} ${description}`);
    quoteLines(this.narrator, this.runbook.Impact.text);
    if (shell) this.narrator.say(`$ ${shell}`);
    this.require('What Verify promises does not hold yet.', !(await this.allHold(this.runbook.Verify.queries)));
  }

  async diagnose() {
    this.narrator.scene('Diagnosis');
    for (const query of this.runbook.Diagnosis.queries) {
      quoteLines(this.narrator, query, '? ');
      const rows = await this.rows(query);
      for (const row of rows) this.narrator.say(`  ${showRow(row)}`);
    }
    // One may fail, as when it asks a Redis that is dead. That is its answer.
    for (const commands of this.runbook.Diagnosis.commands) await this.paste(commands);
  }

  handOver() {
    const { bin, env, runbooks, prometheus } = this.rig;
    this.narrator.scene('Over to you, for up to 30 minutes');
    this.narrator.say(`Runbook     ${runbooks}/${this.drill.alert}.md`);
    this.narrator.say(`Console     ${env.MURUNA_URL}/console`);
    this.narrator.say(`Prometheus  ${prometheus.url}, where a window of ${120 / SPEED}s stands for 2m`);
    this.narrator.say('In another terminal:');
    const variables = Object.entries({ ...env, ...this.drill.choices }).map(([name, value]) => `${name}='${value}'`);
    this.narrator.say(`  export PATH='${bin}':"$PATH" ${variables.join(' ')}`);
    if (this.alert.annotations.shell) this.narrator.say(`  ${this.alert.annotations.shell}`);
  }

  /** A section's first block is its usual course, and the others are alternatives. */
  async act(section) {
    const commands = this.runbook[section].commands.find((block) => block.includes(this.drill.course ?? ''));
    if (this.isManual) this.narrator.say(`Follow the runbook's ${section}: ${this.drill.course ?? 'first course'}.`);
    else this.require('The commands succeeded.', commands !== undefined && (await this.paste(commands)) === 0);
  }

  async mitigate() {
    const { byHand } = this.drill;
    this.narrator.scene('Mitigation');
    if (byHand) {
      this.require(
        `The runbook says "${byHand.step}", which the drill does.`,
        this.runbook.Mitigation.text.includes(byHand.step),
      );
      await byHand.act(this.rig);
    }
    await this.act('Mitigation');
  }

  async undo() {
    this.narrator.scene('The fault ends');
    this.narrator.say(this.drill.ending);
    this.narrator.scene('Undo');
    await this.act('Undo');
    await this.confirm('Undo', async () => (await this.rows('max by (job) (muruna_overrides_active) == 0')).length > 0);
  }

  async confirm(section, isDone = async () => true) {
    const { queries } = this.runbook[section];
    const holds = async () => (await isDone()) && this.allHold(queries);
    const isConfirmed = await eventually(holds, this.isManual ? MANUAL_MS : undefined);
    for (const query of queries) {
      quoteLines(this.narrator, query, '? ');
      if (!isConfirmed && (await this.rows(query)).length === 0) this.narrator.say('  No row.');
    }
    this.require(`What ${section} promises holds.`, isConfirmed);
  }

  async run() {
    const { drill, rig, narrator } = this;
    narrator.scene('The fault');
    await this.awaitQuiet(`${drill.alert} is quiet beforehand.`);
    narrator.say(drill.story);
    const endFault = await drill.inject(rig);
    try {
      await this.awaitAlert();
      if (this.isManual) this.handOver();
      else await this.diagnose();
      this.choices = { ...this.choices, ...(await drill.find?.(rig)) };
      await this.mitigate();
      narrator.scene('Verify');
      await this.confirm('Verify');
      await drill.witness(rig, narrator);
    } finally {
      await endFault?.();
    }
    if (endFault) await this.undo();
    // A burn alert outlasts its cause by half an hour, so its runbook checks the burn rate instead.
    if (!drill.alert.endsWith('Burn')) await this.awaitQuiet('The alert has cleared.');
  }
}

export function runDrill(drill, rig, narrator, { isManual = false } = {}) {
  return new DrillRun(drill, rig, narrator, isManual).run().finally(rig.release);
}
