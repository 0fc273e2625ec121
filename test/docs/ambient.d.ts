// What a snippet in the manual may use without declaring it.
declare const app: import('express').Express;
declare const resilience: import('muruna').Resilience;
declare const shipping: import('muruna').Client;
declare const db: import('muruna').Postgres;
declare function checkPassword(email: unknown, password: unknown): Promise<boolean>;
declare function askModel(options: { maxTokens: number }): Promise<{ text: string; tokens: number }>;
