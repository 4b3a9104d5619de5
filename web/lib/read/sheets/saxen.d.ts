// saxen ships no types. This is the part of it in use; malformed XML throws.
declare module "saxen" {
  export class Parser {
    on(event: "openTag", handle: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: "closeTag" | "text" | "cdata", handle: (text: string) => void): this;
    write(xml: string): this;
    end(): void;
  }
  export function decode(escaped: string): string;
}
