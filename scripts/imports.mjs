import { parseSync, Visitor } from 'rolldown/utils';

/** Every module that a TypeScript file names, types included, as string literals: `{ value, start, end }`. */
export function importsOf(file, text) {
  const { program, errors } = parseSync(file, text);
  if (errors.length > 0) throw new SyntaxError(`${file}: ${errors[0].message}`);
  const literals = [];
  const collect = ({ source }) => void (typeof source?.value === 'string' && literals.push(source));
  new Visitor({
    ImportDeclaration: collect,
    ImportExpression: collect,
    ExportAllDeclaration: collect,
    ExportNamedDeclaration: collect,
    TSImportType: collect,
  }).visit(program);
  return literals;
}
