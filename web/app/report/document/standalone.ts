import article from "../../styles/article.css?inline";
import base from "../../styles/base.css?inline";
import figures from "../../styles/figures.css?inline";
import paperStyle from "./paper.css?inline";

const SHELL = `<html lang="en" data-theme="light"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>${base}${article}${figures}${paperStyle}</style></head><body><main></main></body></html>`;

/** The report as one HTML file that runs nothing and fetches nothing. The DOM does the escaping. */
export function standalonePage(title: string, paper: HTMLElement): Blob {
  const page = new DOMParser().parseFromString(SHELL, "text/html");
  page.title = title;
  page.querySelector("main")?.append(paper.cloneNode(true));
  return new Blob(["<!doctype html>\n", page.documentElement.outerHTML], { type: "text/html" });
}
