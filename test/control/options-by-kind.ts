// Read by the compiler in descriptions.ts.
import type { DeclarationsByKind, Options } from '../../packages/core/src/index.ts';

export type OptionsByKind = { [Kind in keyof DeclarationsByKind]: Options<DeclarationsByKind[Kind]> };
