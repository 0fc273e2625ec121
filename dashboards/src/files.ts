import { DURATION_BUCKETS } from '@muruna/telemetry';
import { stringify } from 'yaml';
import { DEFAULT_CHOICES, fillBlanks } from '../../packages/cli/src/dashboards/blanks.ts';
import { ALERTMANAGER } from './alertmanager.ts';
import { buildBoard } from './grafana/board.ts';
import { BUDGETS } from './grafana/budgets.ts';
import { DEPENDENCIES } from './grafana/dependencies.ts';
import { INBOUND } from './grafana/inbound.ts';
import { INSTANCES } from './grafana/instances.ts';
import { OVERVIEW } from './grafana/overview.ts';
import { DASHBOARD_PROVIDER, DATASOURCE_PROVIDER } from './grafana/provisioning.ts';
import { SERVICES } from './grafana/services.ts';
import { GROUPS } from './rules/groups.ts';

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
const yaml = (value: unknown): string => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });

/** With blanks for the objectives and the runbooks' address, which `muruna dashboards` fills. */
export const TEMPLATES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    [OVERVIEW, SERVICES, DEPENDENCIES, INBOUND, INSTANCES, BUDGETS].map((board) => [
      `grafana/dashboards/${board.uid}.json`,
      json(buildBoard(board)),
    ]),
  ),
  'grafana/provisioning/dashboards/muruna.yml': yaml(DASHBOARD_PROVIDER),
  'grafana/provisioning/datasources/muruna.yml': yaml(DATASOURCE_PROVIDER),
  'alertmanager/alertmanager.yml': yaml(ALERTMANAGER),
  'prometheus/rules.yml': yaml({ groups: GROUPS }),
};

/** All of dashboards/generated, which the build ships with the command. */
export const GENERATED: Readonly<Record<string, string>> = {
  'latency-bounds.json': json(DURATION_BUCKETS),
  ...Object.fromEntries(Object.entries(TEMPLATES).map(([path, template]) => [`templates/${path}`, template])),
};

/** What the command writes when it is given no choices. */
export const DEFAULT_FILES: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries(TEMPLATES).map(([path, template]) => [path, fillBlanks(template, DEFAULT_CHOICES)]),
);
