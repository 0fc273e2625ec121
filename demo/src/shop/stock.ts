import express, { type Express } from 'express';
import { PRODUCTS } from './catalogue.ts';

/** One replica of a service that does not use Muruna. */
export function createStock(replica: number): Express {
  return express().get('/levels', (_req, res) => {
    res.json({ replica, inStock: PRODUCTS });
  });
}
