// Ships what `muruna dashboards` writes. It copies committed files, so the build needs nothing of Grafana's.
import { cpSync } from 'node:fs';

const TARGET = 'dist/cli/dashboards';

cpSync('dashboards/generated/templates', `${TARGET}/templates`, { recursive: true });
cpSync('dashboards/runbooks', `${TARGET}/templates/runbooks`, { recursive: true });
cpSync('dashboards/generated/latency-bounds.json', `${TARGET}/latency-bounds.json`);
