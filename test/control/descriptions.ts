// A setting's description is the comment on its declaration. The compiler reads it here as it does for an editor.
import { join } from 'node:path';
import { API } from 'typescript/sync';
import { z } from 'zod';
import { sectionOf, TUNABLE_KINDS } from '../../packages/control/src/kinds/kinds.ts';
import { FILE_SCHEMA } from '../../packages/control/src/policy-file/schema.ts';
import { ROOT } from '../support/processes.ts';

/** Each exported type's comments, by paths such as `ClientOptions.retry.attempts`, down to `depth` properties. */
export function descriptionsIn(file, typeNames, depth) {
  const api = new API({ cwd: ROOT });
  try {
    const program = api.createProgram([file], { strict: true, skipLibCheck: true, noEmit: true, types: ['node'] });
    const { checker } = program.getProject();
    const within = (type, path, levels) =>
      (type.isUnionType() ? type.getTypes() : [type])
        .filter((branch) => levels > 0 && (branch.isObjectType() || branch.isIntersectionType()))
        .flatMap((branch) => checker.getPropertiesOfType(branch))
        .flatMap((property) => [
          [`${path}.${property.name}`, checker.getDocumentationCommentOfSymbol(property).replace(/\s+/g, ' ')],
          ...within(checker.getTypeOfSymbol(property), `${path}.${property.name}`, levels - 1),
        ]);
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    const named = exported.filter(({ name }) => typeNames.includes(name));
    return new Map(named.flatMap((symbol) => within(checker.getDeclaredTypeOfSymbol(symbol), symbol.name, depth)));
  } finally {
    api.close();
  }
}

/** Every setting in a JSON Schema of one guard's settings, by path. */
export function settingsIn(group, prefix = '') {
  return Object.entries(group?.properties ?? {}).flatMap(([name, schema]) => [
    [prefix + name, schema],
    ...settingsIn(
      schema.anyOf?.find(({ type }) => type === 'object'),
      `${prefix}${name}.`,
    ),
  ]);
}

/** What editors use to complete and check a policy file. */
export function policyJsonSchema() {
  const descriptions = descriptionsIn(join(import.meta.dirname, 'options-by-kind.ts'), ['OptionsByKind'], 3);
  const schema = z.toJSONSchema(FILE_SCHEMA, { target: 'draft-7' });
  for (const kind of TUNABLE_KINDS) {
    for (const [path, setting] of settingsIn(schema.properties[sectionOf(kind)].additionalProperties)) {
      setting.description = descriptions.get(`OptionsByKind.${kind}.${path}`);
    }
  }
  return { ...schema, title: 'Muruna policy file' };
}
