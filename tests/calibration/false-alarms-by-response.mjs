// How often `check` finds fault with a right model of each kind of response. Argument: the tables of each size.
import { check, fit } from "credence";
import { codesOf } from "../support/examples.mjs";
import { RIGHT, table } from "../support/responses.mjs";

const repeats = Number(process.argv[2] ?? 10);
let seed = 0;
for (const [response, options, observe] of RIGHT) {
  const found = [];
  for (const rows of [40, 200].flatMap((size) => Array(repeats).fill(size))) {
    const data = table(rows, ++seed * 7919, observe);
    const model = await fit(data, `${response} ~ x + g`, { ...options, workers: 1 });
    const codes = codesOf(await check(model, data, { workers: 1 }));
    if (codes.length > 0) found.push(codes.join("+"));
  }
  console.log(response, JSON.stringify(options), `${found.length} of ${2 * repeats}`, ...found);
}
