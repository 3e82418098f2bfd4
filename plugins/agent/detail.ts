import { measureName } from "../../core/names.ts";

/** A run's detail lists the ids of the measures that object, and is stored so. */
export function detailInEnglish(detail: string): string {
  return detail.replace(/\w+\.\w+/g, (id) => measureName(id).en);
}
