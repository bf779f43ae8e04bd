"""A pack whose text tries to be markup. As a program, it installs that pack.

`alongside models import` would refuse such names, so the pack is put in place by hand.
"""

from support.packs import with_private

from alongside.atomic import write_atomically
from alongside.model.catalogue import Status
from alongside.model.metadata import PAGE
from alongside.model.pack import Pack, pack_bytes
from alongside.model.store import installed_pack

MARKUP = "</script><!--<script><img/src=x/onerror=alert(1)>$data&amp;"
"""The name and the description of one private library."""
MALICIOUS = "seaborn"


def hostile_pack():
    pack = Pack(with_private("tqdm"), "the pack")
    sections = pack.sections()
    libraries = sections["catalogue/libraries"]
    names, statuses = libraries["names"].split(), list(libraries["statuses"])
    private = names.index("tqdm")
    names[private] = MARKUP
    statuses[names.index(MALICIOUS)] = str(list(Status).index(Status.MALICIOUS))
    libraries |= {"names": " ".join(names), "statuses": "".join(statuses)}
    page = f"guide/about/{private // PAGE}"
    rows = sections[page].split("\n")
    rows[private % PAGE] = MARKUP + "\t" + rows[private % PAGE].partition("\t")[2]
    return pack_bytes(pack.header, sections | {page: "\n".join(rows)})


if __name__ == "__main__":
    write_atomically(installed_pack("python"), hostile_pack())
    print(MARKUP, end="")
