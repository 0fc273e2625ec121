// Ships what `muruna dashboards` writes. It copies committed files, so the build needs nothing of Grafana's.
import { cpSync } from 'node:fs';

const TARGET = 'dist/cli/dashboards';

cpSync('dashboards/generated', TARGET, { recursive: true });
cpSync('dashboards/runbooks', `${TARGET}/templates/runbooks`, { recursive: true });
