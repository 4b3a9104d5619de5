import assert from "node:assert/strict";
import { test } from "node:test";
import { layerProblems } from "../../scripts/lib/layers.mjs";

const cases = [
  ["wasm/models/a.cpp", '#include "kernels/b.hpp"\n#include "models/a.hpp"\n#include <vector>', 0],
  ["wasm/kernels/a.hpp", '#include "models/b.hpp"', 1],
  ["wasm/forecast/a.cpp", '#include "regression/b.hpp"\n#include "../inference/c.hpp"', 2],
  ["wasm/core/a.cpp", "#include <emscripten/val.h>", 1],
  ["wasm/unplaced/a.cpp", "", 1],
  ["wasm/bindings/regression/a.cpp", '#include "inference/b.hpp"\n#include <emscripten/val.h>', 0],
  ["web/lib/read/a.ts", 'import { b } from "../errors.ts";\nawait import("fflate/browser");', 0],
  ["web/lib/a.ts", 'import {\n  b,\n} from "../app/b.ts";\nexport * from "preact";', 2],
  ["web/app/kit/a.tsx", 'import type { Fit } from "credence";\nimport "./b.css";', 0],
  ["web/app/kit/b.ts", 'export { Figure } from "../charts/Figure.tsx";\nimport { b } from "../worker/task.ts";', 1],
  ["web/app/worker/a.ts", 'import type * as b from "../workbench/b.ts";\nimport "../main.tsx";', 2],
  ["web/app/forecast/series/a.ts", 'import "../../results/b.ts";\nawait import("../../workbench/c.ts");', 1],
  ["web/app/report/a.ts", 'import "../workbench/b.ts";\nimport "../studies/c.ts";\nimport "../shell/d.ts";', 1],
  ["web/app/unplaced/a.ts", 'import "../kit/b.ts";', 1],
  ["web/app/main.tsx", 'import "./shell/a.tsx";\nimport "./kit/b.ts";', 0],
  ["web/app/a.ts", 'const b = await import("../lib/index.ts");', 1],
];

for (const [file, text, count] of cases) {
  test(`the import check finds ${count} problems in ${file}`, () => {
    assert.equal(layerProblems(file, text, ["fflate"]).length, count);
  });
}
