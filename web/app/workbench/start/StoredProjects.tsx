import { useEffect } from "preact/hooks";
import { DataTable, Section } from "../../kit/index.ts";
import { changeCover } from "../../studies/shared/cover.ts";
import { goTo } from "../navigation.ts";
import type { Project } from "../project/project.ts";
import type { Listing } from "../project/storage.ts";
import {
  autosave,
  deleteStored,
  openStored,
  project,
  refreshStoredProjects,
  storedProjects,
} from "../project/workspace.ts";
import { byteSize } from "../sections/words.ts";
import { firstStep } from "./opening.ts";

const moment = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

function Name({ listing: { id, name, problem } }: { listing: Listing }) {
  if (problem) return <>{`${name}. ${problem}`}</>;
  const resume = async () => (await openStored(id)) && goTo(firstStep(project.value as Project));
  return (
    <>
      <button type="button" class="link" onClick={resume}>
        {name}
      </button>
      {id === autosave.value?.stored.value?.id && <small> (open)</small>}
    </>
  );
}

export function StoredProjects() {
  useEffect(() => void refreshStoredProjects(), []);
  if (storedProjects.value.length === 0) return null;
  const confirmDelete = (what: string, id?: string) =>
    confirm(`Delete ${what} from this browser? This cannot be undone.`) && deleteStored(id);
  const deleteEverything = async () => {
    if (await confirmDelete("every stored project, and your title, name and notes for the studies’ report,")) {
      changeCover({ title: "", author: "", notes: "" });
    }
  };
  return (
    <Section title="Stored in this browser">
      <DataTable
        caption="Your projects, each with its data"
        rows={storedProjects.value}
        pageSize={10}
        columns={[
          { header: "Project", text: true, cell: (listing) => <Name listing={listing} /> },
          { header: "Changed", text: true, cell: ({ savedAt }) => (savedAt ? moment.format(savedAt) : "") },
          { header: "Data", cell: ({ bytes }) => (bytes ? byteSize(bytes) : "") },
          {
            header: <span class="visually-hidden">Delete</span>,
            cell: ({ id, name }) => (
              <button
                type="button"
                class="quiet"
                aria-label={`Delete ${name}`}
                onClick={() => confirmDelete(`“${name}”`, id)}
              >
                Delete
              </button>
            ),
          },
        ]}
      />
      <button type="button" onClick={deleteEverything}>
        Delete everything stored
      </button>
    </Section>
  );
}
