import { Script } from './script.ts';

// These mirror the algorithms in core, operation for operation, and a property test holds the two together.
// A key's value is little-endian doubles: when it expires, then a time and an amount for each charge.

const USAGE = `
local DUST, SLICES = 1e-9, 32
local algorithm, limit, window, cost = ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5])
local isSliding, isFixed = algorithm == 'sliding-window', algorithm == 'fixed-window'
local slice = window / SLICES
local call, pack, unpackBytes, floor = redis.call, struct.pack, struct.unpack, math.floor

local function total(usage, first, last)
  local sum = 0
  for index = first + 1, last, 2 do sum = sum + usage[index] end
  return sum
end

-- Gives the usage aged to now, as a table and the range of it that counts.
local function load(value)
  if not value then return {}, 2, 1 end
  local last = #value / 8
  local usage = { unpackBytes(last == 3 and '<ddd' or '<' .. string.rep('d', last), value) }
  if usage[1] <= now then return usage, 2, 1 end
  -- Charges lie in the future once Redis's clock has stepped back.
  for index = last - 1, 2, -2 do
    if usage[index] <= now then break end
    usage[index] = now
  end
  local first = 2
  if isSliding or isFixed or last > 3 then
    while first < last and usage[first] + window <= now do first = first + 2 end
  end
  if isSliding or first > last then return usage, first, last end
  usage[last] = total(usage, first, last)
  first = last - 1
  if isFixed then return usage, first, last end
  usage[last] = usage[last] - (now - usage[first]) * limit / window
  usage[first] = now
  if usage[last] > DUST then return usage, first, last end
  return usage, 2, 1
end

-- Charges the cost, and gives the new end of the range.
local function add(usage, first, last)
  local isEmpty = first > last
  local isNewSlice = isSliding and not isEmpty and floor(usage[last - 1] / slice) ~= floor(now / slice)
  if isEmpty or (isNewSlice and last - first < 2 * SLICES) then
    usage[last + 1], usage[last + 2] = now, cost
    return last + 2
  end
  if isSliding then usage[last - 1] = now end
  usage[last] = usage[last] + cost
  return last
end

-- Redis is slow to format a number, and a batch's keys mostly get the same one.
local lastTtl, lastTtlText

local function save(key, usage, first, last)
  if first > last then
    redis.call('DEL', key)
    return false
  end
  local resetMs
  if isSliding or isFixed then resetMs = usage[last - 1] + window - now else resetMs = usage[last] * window / limit end
  local format = last - first == 1 and '<ddd' or '<' .. string.rep('d', last - first + 2)
  local value = pack(format, now + resetMs, unpack(usage, first, last))
  local ttl = math.min(floor(resetMs) + 1, 1e13)
  if ttl ~= lastTtl then lastTtl, lastTtlText = ttl, string.format('%d', ttl) end
  call('SET', key, value, 'PX', lastTtlText)
  return value
end
`;

/**
 * Charges each key in turn, if the cost fits under ARGV[6]. It returns what each key held before, as a count of
 * doubles and the doubles, from which the caller works out the same decision and all its headers.
 */
export const DECIDE: Script = new Script(`${USAGE}
local capacity = tonumber(ARGV[6])
local values, written, before = redis.call('MGET', unpack(KEYS)), {}, {}
for index, key in ipairs(KEYS) do
  local value = written[key]
  if value == nil then value = values[index] end
  before[2 * index - 1] = string.char(value and #value / 8 or 0)
  before[2 * index] = value or ''
  local usage, first, last = load(value)
  if total(usage, first, last) + cost <= capacity + DUST then last = add(usage, first, last) end
  written[key] = save(key, usage, first, last)
end
return table.concat(before)
`);

/**
 * `DECIDE` for one client of a limit with `blockMs`, which is ARGV[7]. KEYS[2] holds one double: when the client's
 * lockout ends. KEYS[3] holds the same double, and then the `allowances` that the lockout began under; today's are the
 * next six arguments. A lockout without them runs its full time. The script returns the end of a lockout that already
 * held, or 0, and then what the count held. A cost of 0 only looks.
 */
export const DECIDE_WITH_LOCKOUT: Script = new Script(`${USAGE}
local capacity, blockMs = tonumber(ARGV[6]), tonumber(ARGV[7])
local value, lockout, began = unpack(call('MGET', unpack(KEYS)))
if began and began:sub(1, 8) == lockout then
  for index = 1, 6 do
    if tonumber(ARGV[7 + index]) > unpackBytes('<d', began, 8 * index + 1) then lockout = false end
  end
  if cost > 0 and not lockout then call('DEL', KEYS[2], KEYS[3]) end
end
lockout = lockout or pack('<d', 0)
if cost > 0 and unpackBytes('<d', lockout) <= now then
  local usage, first, last = load(value)
  if total(usage, first, last) + cost <= capacity + DUST then
    last = add(usage, first, last)
  elseif cost <= capacity + DUST then
    local ttl = string.format('%d', math.ceil(blockMs))
    call('SET', KEYS[2], pack('<d', now + blockMs), 'PX', ttl)
    call('SET', KEYS[3], pack('<ddddddd', now + blockMs, unpack(ARGV, 8, 13)), 'PX', ttl)
  end
  save(KEYS[1], usage, first, last)
end
return lockout .. (value or '')
`);

export const CHARGE: Script = new Script(`${USAGE}
local usage, first, last = load(call('GET', KEYS[1]))
if cost > 0 then last = add(usage, first, last) end
local owed = -cost
while owed > DUST and first < last do
  local latest = usage[last]
  if latest - owed > DUST then usage[last] = latest - owed else last = last - 2 end
  owed = owed - latest
end
save(KEYS[1], usage, first, last)
return 1
`);

/** ARGV[6] is the decision's receipt. Any keys after the first are the client's lockout. */
export const REFUND: Script = new Script(`${USAGE}
local receipt = tonumber(ARGV[6])
if KEYS[2] then call('DEL', KEYS[2], KEYS[3]) end
local usage, first, last = load(redis.call('GET', KEYS[1]))
local index, amount = first, cost
if isSliding then
  while index < last and usage[index] < receipt do index = index + 2 end
  if index < last and floor(usage[index] / slice) ~= floor(receipt / slice) then amount = 0 end
elseif isFixed then
  if usage[index] ~= receipt then amount = 0 end
else
  amount = math.min(cost, (receipt - now) * limit / window)
end
if index < last and amount > 0 then
  usage[index + 1] = usage[index + 1] - amount
  if usage[index + 1] <= DUST then
    table.remove(usage, index)
    table.remove(usage, index)
    last = last - 2
  end
end
save(KEYS[1], usage, first, last)
return 1
`);

export const READ: Script = new Script(`return redis.call('GET', KEYS[1]) or ''`);

export const DELETE: Script = new Script(`return redis.call('DEL', KEYS[1])`);
