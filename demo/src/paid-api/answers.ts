import { Router } from 'express';
import OpenAI from 'openai';
import { accountId, planOf } from './accounts.ts';
import { required } from './environment.ts';
import { errorBody, resilience } from './services.ts';

const model = required('OPENAI_MODEL');
const baseUrl = process.env.OPENAI_BASE_URL ?? 'https://api.openai.com/v1';
const openai = new OpenAI({ baseURL: baseUrl, fetch: resilience.client({ name: 'openai', baseUrl }).fetch });

// The cost is known only from the model's reply.
const tokens = resilience.rateLimit({
  name: 'tokens',
  windowMs: 86_400_000,
  cost: 0,
  limit: (req) => planOf(req).tokensPerDay,
  keyGenerator: accountId,
});

const atOnce = resilience.concurrencyLimit({
  name: 'answers',
  limit: (req) => planOf(req).atOnce,
  keyGenerator: accountId,
});

export const answers = Router().post('/answers', tokens, atOnce, async (req, res) => {
  const content = req.body?.question;
  if (typeof content !== 'string') return void res.status(400).json(errorBody('NO_QUESTION', 'Send a question.'));
  const { choices, usage } = await openai.chat.completions.create({ model, messages: [{ role: 'user', content }] });
  await tokens.charge(req, usage?.total_tokens ?? 0);
  res.json({ answer: choices[0]?.message.content });
});
