/** Nest prints a token that it cannot resolve, so each names the call that provides it. */
export const RESILIENCE = 'MurunaModule.forRoot()';

export const getClientToken = (name: string): string => `MurunaModule.registerClient({ name: '${name}' })`;
export const getPolicyToken = (name: string): string => `MurunaModule.registerPolicy({ name: '${name}' })`;
export const getPostgresToken = (name: string): string => `MurunaModule.registerPostgres({ name: '${name}' })`;
