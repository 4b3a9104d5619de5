const IDENTIFIER =
  /(^| )(u?id|identifier)( |$)|^(index|row ?(names?|index)?)$|(^| )(row|sample|case|record|serial|patient|subject|customer|account|code) ?(number|num|no|nr|id)$/;

/** A column's name as lower-case words: "case no" for "CaseNo." or "case_no". */
export const wordsOf = (name: string): string =>
  (name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(/\p{L}+/gu) ?? []).join(" ").toLowerCase();

/** Whether a column's name says that it labels the rows: "id", "PassengerId" or "Case no.", but not "acid" or "uv_index". */
export const soundsLikeIdentifier = (name: string): boolean => IDENTIFIER.test(wordsOf(name));
