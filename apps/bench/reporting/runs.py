"""Reads and merges the reports of `upsweep bench --json`."""

from dataclasses import dataclass, fields
from typing import Any, Optional

from .cases import FAMILY_LABELS

Json = dict[str, Any]
API_NAMES = {"vulkan": "Vulkan", "gl": "OpenGL", "gles": "OpenGL ES"}
OWN = "own"
# For each operation, our time over CUB's by size.
Sweep = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Row:
    api: str
    name: str
    family: str
    words: int
    elements: int
    microseconds: float
    copy_microseconds: Optional[float]
    copy_ratio: Optional[float]
    cub_microseconds: Optional[float]
    cub_ratio: Optional[float]
    steady: bool
    scratch_bytes: int
    allocations: Optional[float]


def family_of(device: Json) -> str:
    """The family of GPUs whose tuning row the device ran with."""
    return str(device.get("family", OWN))


def refuse_failures(device: Json) -> None:
    for row in device["rows"] + device["creations"]:
        if row["status"] == "failed":
            family = "" if family_of(device) == OWN else f" as {family_of(device)}"
            raise ValueError(f"{device['api']}/{row['name']}{family}: {row['reason']}")


def condensed(device: Json) -> Json:
    """Of a sweep's hundreds of rows only the ratios to CUB stay, apart from the other rows."""
    rest = {key: value for key, value in device.items() if key != "swept"}
    if not device.get("swept"):
        return rest
    refuse_failures(device)
    sweep: Sweep = {}
    for row in device["rows"]:
        if row["status"] == "ok" and row["cub_ratio"]:
            sweep.setdefault(row["family"], {})[str(row["words"])] = round(row["cub_ratio"], 3)
    if not sweep:
        raise ValueError("the sweep has none of CUB's times")
    return rest | {"rows": [], "sweep": sweep}


def merge_device(earlier: Json, later: Json) -> Json:
    if earlier["name"] != later["name"]:
        raise ValueError(f"the runs are of two devices, {earlier['name']} and {later['name']}")
    sweep = earlier.get("sweep", {}) | later.get("sweep", {})
    return later | ({"sweep": sweep} if sweep else {}) | {
        key: list({row["name"]: row for row in earlier.get(key, []) + later.get(key, [])}.values())
        for key in ("rows", "creations")}


def merge(reports: list[Json]) -> Json:
    """A later run's row, or sweep of an operation, replaces that of the same API and family."""
    devices: dict[tuple[bool, str, int], Json] = {}
    for device in (condensed(device) for report in reports for device in report["devices"]):
        key = family_of(device) != OWN, family_of(device), list(API_NAMES).index(device["api"])
        devices[key] = merge_device(devices.get(key, device), device)
    peers = [report["cub"] for report in reports if report["cub"]]
    return reports[-1] | {"cub": peers[-1] if peers else None,
                          "devices": [devices[key] for key in sorted(devices)]}


class Run:
    """One family's part of a merged report, by default the first: the device's own, if it ran.

    Refuses a report with a failed row: its figures are not for publishing.
    """

    def __init__(self, report: Json, tuned_as: Optional[str] = None) -> None:
        if not report["devices"]:
            raise ValueError("the run has no device")
        for device in report["devices"]:
            refuse_failures(device)
        self.report = report
        self.tuned_as = tuned_as or family_of(report["devices"][0])
        self.devices: list[Json] = [device for device in report["devices"]
                                    if family_of(device) == self.tuned_as]
        self.sweep: Sweep = self.devices[0].get("sweep", {})
        self.cub: Optional[Json] = report["cub"]
        self.apis: list[str] = [device["api"] for device in self.devices]
        self.rows: list[Row] = []
        for device in self.devices:
            self.rows += (Row(device["api"], *(row[field.name] for field in fields(Row)[1:]))
                          for row in device["rows"] if row["status"] == "ok")

    def of_each_family(self) -> list["Run"]:
        return [Run(self.report, family)
                for family in dict.fromkeys(map(family_of, self.report["devices"]))]

    def other_families(self) -> list["Run"]:
        parts = {part.tuned_as: part for part in self.of_each_family()}
        return [parts[family] for family in FAMILY_LABELS | parts
                if family in parts and family != self.tuned_as]

    def tuning_row(self) -> str:
        """Whose row it is. A report does not name a device's own, but NVIDIA's cards tell."""
        if self.tuned_as == OWN and self.devices[0]["name"].startswith("NVIDIA"):
            return "NVIDIA"
        return FAMILY_LABELS.get(self.tuned_as, self.tuned_as)

    def find(self, name: str, api: Optional[str] = None) -> Optional[Row]:
        """On the first API unless one is given. A name with a shape needs no size."""
        return next((row for row in self.rows
                     if row.api == (api or self.apis[0]) and name in (row.name, row.family)), None)

    def family(self, family: str, api: Optional[str] = None) -> list[Row]:
        return sorted((row for row in self.rows
                       if (row.api, row.family) == (api or self.apis[0], family)),
                      key=lambda row: row.words)
