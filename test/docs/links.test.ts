import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/processes.ts';
import { filesIn, MANUAL, read } from './pages.ts';

const prose = (path) => read(path).replace(/^```.*?^```/gms, '');

function anchorsIn(path) {
  return [...prose(path).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function linksIn(path) {
  return [...prose(path).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([link, target, anchor]) => ({
    link: `${path}: ${link}`,
    file: target === '' ? path : join(dirname(path), target),
    anchor,
  }));
}

test('every link in the manual and the runbooks leads to a file, and to a heading in it', () => {
  const broken = [...MANUAL, ...filesIn('dashboards/runbooks', '.md')]
    .flatMap(linksIn)
    .filter(({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchorsIn(file).includes(anchor)));
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksIn('README.md').map(({ file }) => file);
  expect(filesIn('docs', '.md').filter((page) => !linked.includes(page))).toEqual([]);
});
