"""What the names in a heap's code suggest. They only say what to try first: a function's job is confirmed by calling it."""

import re
import unicodedata
from functools import lru_cache

from .plan import Order

REMOVING = (
    "extra|pop|poll|deq|serve|del|remo|take|erase|discard|drop|cancel|elimin|retir|sac|quit|borr|desen|suppr|enlev|entfern|entn|"
    "losch|loesch|estra|rimu|sil|cikar|hapus|ambil|udal|izvle|shanchu|tanchu|usun"
)
CHANGING = "updat|chang|modif|adjust|reprior|alter|cambi|actualiz|atualiz|aggiorn|ander|aender|ubah|izmen|guncel|xiugai"
PUTTING, TAKING = "(push|put|insert|add)", "(pop|get|extract|remove)"
# For each job, how a word in the name of its function may start.
VERBS = {
    "insert": "ins|add|append|push|put|offer|enq|agreg|anad|adici|encol|enfil|ajout|einfu|hinzu|aggiun|ekle|tambah|masuk|sisip|"
    "dobav|vstav|charu|tianjia|dodaj|wstaw",
    "extract": REMOVING,
    "peek": "peek|peak|top|front|root|first|head|min|max|smallest|largest|highest|lowest|cima|tope|topo|consult|sommet|raiz",
    "delete": REMOVING,
    "remove": REMOVING,
    "decrease": f"decr|lower|reduc|dismin|dimin|verring|verklein|azalt|kurang|umen|{CHANGING}",
    "increase": f"incr|raise|aument|augment|erho|artir|uvelich|{CHANGING}",
    "replace": "replace|poppush|reemplaz|substitu|sostitu|ersetz|remplac",
    "pushpop": "pushpop",
    "build": "build|heapify|heapif|make|from|creat|convert|constr|costru|crear|criar|monta|bau|aufbau|erstell|olustur|bangun|"
    "postro|jian",
    "sort": "sort|drain|orden|ordin|tri|siral|urut|paixu",
}
HEAP_WORD = re.compile(r"heap|priori|\b(min|max)?pq\b|monticul|\btas\b|halde|haufen|mucchio|kuch|yigin|kopiec|\bdui\b")
OTHER_SORT = re.compile(
    r"(bubble|insertion|selection|quick|merge|shell|counting|radix|bucket|topological) ?sort|sort\b.* by (?!.*heap)"
)
# A function with such a name restores the order, even if its name also has a word such as "insert" or "push".
SIFT = re.compile(r"heapify|reorder|sift|bubble|perc|trickle|fix|sink|swim|\b(up|down)\b")
# A function with such a name only shows or checks the heap, so it is not tried.
ONLOOKER = re.compile(r"(print|show|display|draw|plot|visuali|dump|is|has|check|valid|verif|assert)\b")

# For each kind of argument, the names that its parameter often has.
PARAMETERS = {
    "list": r"[ahlt]|.*(heap|arr|list|lst|seq|iterable|vec|queue|tree|tab|data|pq).*|.*(item|value|key|num|element|number)s|xs",
    "size": r"n|.*(size|len|count|end|last|limit|tam|taille|cap|max).*",
    "index": r"[ij]|.*(ind|idx|pos|slot|loc).*",
    "depth": r".*(depth|height|level).*",
    "key": r"[kpx]|.*(key|prio|val|weight|dist|cost|score|num|new|time|rank).*",
    "item": r".*(item|name|nom|task|data|obj|label|id|vertex|node|job|payload|elem).*",
}


@lru_cache(maxsize=1_000)
def words_of(name: str) -> str:
    """Gives the words of a name such as `extractMin` or `heap_pop` in lower case, without accents and between spaces."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", plain)).lower()


@lru_cache(maxsize=4_000)
def suggests(name: str, job: str) -> bool:
    words = re.sub(rf"{PUTTING} ((then|and) )?{TAKING}", "pushpop", words_of(name))
    words = re.sub(rf"{TAKING} ((then|and) )?{PUTTING}", "poppush", words)
    if job in ("insert", "extract", "delete", "remove") and re.search("pushpop|poppush", words):
        return False
    return re.search(rf"(\b|heap|\bmin|\bmax|\bget|\bfind)({VERBS[job]})", words) is not None


def is_plainly_a_peek(name: str) -> bool:
    return re.fullmatch(r"(heap |get |find )?(peek|top|min|max|minimum|maximum)( min| max)?", words_of(name)) is not None


def says_either_way(name: str) -> bool:
    """Tells whether a name promises a change of key in both directions."""
    return re.search(rf"\b({CHANGING})", words_of(name)) is not None


def order_in(name: str) -> Order | None:
    words = words_of(name)
    is_min = re.search(r"(\b|del|get|pop|heap)min|smallest|menor", words) is not None
    is_max = re.search(r"(\b|del|get|pop|heap)(max|maks|massim)(?! ?(size|cap|len))|largest|ma[yi]or", words) is not None
    return None if is_min == is_max else "min" if is_min else "max"


@lru_cache(maxsize=4_000)
def is_named_like(parameter: str, kind: str) -> bool:
    return re.fullmatch(PARAMETERS[kind], parameter.lower()) is not None
