create table accounts (
  id text primary key,
  key_hash bytea not null unique,
  email text not null,
  plan text not null default 'free'
);

create table orders (
  id uuid primary key default gen_random_uuid(),
  account_id text not null references accounts,
  plan text not null,
  is_paid boolean not null default false
);

insert into accounts (id, key_hash, email) values
  ('ada', sha256('demo-ada'), 'ada@example.com'),
  ('bob', sha256('demo-bob'), 'bob@example.com');
