import { expect, test } from 'vitest';
import { parseHosts } from './names.ts';
import { addressFilter, isAddressOrSubnet } from './ranges.ts';

const PUBLIC = ['1.2.3.4', '9.255.255.255', '11.0.0.0', '100.128.0.0', '172.15.255.255', '172.32.0.0', '223.1.1.1'];
const NOT_PUBLIC = `0.0.0.0 0.1.2.3 10.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255 127.0.0.1 127.255.255.254
  169.254.0.1 169.254.169.254 172.16.0.0 172.31.255.255 192.0.0.192 192.0.2.1 192.168.0.1 198.18.0.1 203.0.113.1
  224.0.0.1 240.0.0.1 255.255.255.255`.split(/\s+/);

const hex = (ipv4) => Buffer.from(ipv4.split('.').map(Number)).toString('hex').replace(/^.{4}/, '$&:');
const spellings = (ipv4) => [
  ipv4,
  ...['::ffff:', '0:0:0:0:0:FFFF:', '64:ff9b::'].flatMap((prefix) => [prefix + ipv4, prefix + hex(ipv4)]),
];

test('a public address passes, also inside IPv6 or behind NAT64', () => {
  const addresses = [...PUBLIC.flatMap(spellings), '2600::1', '2a00:1:2::3'];
  expect(addresses.filter(addressFilter())).toEqual(addresses);
});

test('no other address passes, however it is spelled', () => {
  const tunnelled = NOT_PUBLIC.flatMap((ipv4) => [`::${ipv4}`, `2002:${hex(ipv4)}::1`, `::ffff:0:${hex(ipv4)}`]);
  const ipv6 =
    ':: ::1 fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1 2001::1 2001:db8::1 64:ff9b:1::102:304';
  expect([...NOT_PUBLIC.flatMap(spellings), ...tunnelled, ...ipv6.split(' ')].filter(addressFilter())).toEqual([]);
});

test('what is not an address never passes', () => {
  const texts = ['', 'localhost', '1.2.3', '01.2.3.4', '0x7f.0.0.1', '16909060', '1.2.3.4/8', '[2600::1]'];
  expect(texts.filter(addressFilter(['0.0.0.0/0', '::/0']))).toEqual([]);
});

test.each([
  ['10.1.0.0/16', '10.1.255.255', '10.2.0.0'],
  [' 10.1.2.3/16 ', '10.1.0.0', '10.0.255.255'],
  ['127.0.0.1', '::ffff:127.0.0.1', '127.0.0.2'],
  ['::ffff:10.1.0.0/112', '10.1.2.3', '10.2.0.0'],
  ['FD00:1::/32', 'fd00:1::5', 'fd00:2::5'],
  ['::/0', '::1', '::ffff:127.0.0.1'],
  ['0.0.0.0/0', '127.0.0.1', '::1'],
])('allowing %j adds %s but not %s', (allowed, inside, outside) => {
  expect(isAddressOrSubnet(allowed)).toBe(true);
  expect([inside, outside, '1.2.3.4'].map(addressFilter([allowed]))).toEqual([true, false, true]);
});

test('a name, a port or a wrong prefix is no subnet', () => {
  const wrong = ['localhost', '10.0.0.0/33', '10.0.0.0/', '10.0.0.1:80', '10.*', '::/129', '010.0.0.1', '', 7];
  expect(wrong.filter(isAddressOrSubnet)).toEqual([]);
});

test('a hosts file is read as people save it, and localhost is always known', () => {
  const text = '\uFEFF10.0.0.1\tDB  db.internal # the old one\r\n# 10.0.0.2 db\r\n\r\nfd00::1 db\nnonsense here';
  expect(Object.fromEntries(parseHosts(text))).toEqual({
    db: ['10.0.0.1', 'fd00::1'],
    'db.internal': ['10.0.0.1'],
    localhost: ['127.0.0.1', '::1'],
  });
});
