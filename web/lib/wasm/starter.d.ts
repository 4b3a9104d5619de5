import type { WasmFactory } from "../runtime/module.ts";

declare const create: WasmFactory;
export default create;
