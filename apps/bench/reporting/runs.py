"""Reads and merges the reports of `upsweep bench --json`."""

from dataclasses import dataclass, fields
from typing import Any, Optional

Json = dict[str, Any]
API_NAMES = {"vulkan": "Vulkan", "gl": "OpenGL", "gles": "OpenGL ES"}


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


def merge_device(earlier: Json, later: Json) -> Json:
    if earlier["name"] != later["name"]:
        raise ValueError(f"the runs are of two devices, {earlier['name']} and {later['name']}")
    return later | {
        key: list({row["name"]: row for row in earlier.get(key, []) + later.get(key, [])}.values())
        for key in ("rows", "creations")}


def merge(reports: list[Json]) -> Json:
    """A later run's row replaces an earlier one's."""
    devices: dict[str, Json] = {}
    for device in (device for report in reports for device in report["devices"]):
        devices[device["api"]] = merge_device(devices.get(device["api"], device), device)
    peers = [report["cub"] for report in reports if report["cub"]]
    return reports[-1] | {"cub": peers[-1] if peers else None,
                          "devices": [devices[api] for api in API_NAMES if api in devices]}


class Run:
    """Refuses a report with a failed row: its figures are not for publishing."""

    def __init__(self, report: Json) -> None:
        self.devices: list[Json] = report["devices"]
        self.cub: Optional[Json] = report["cub"]
        if not self.devices:
            raise ValueError("the run has no device")
        self.apis: list[str] = [device["api"] for device in self.devices]
        self.rows: list[Row] = []
        for device in self.devices:
            for row in device["rows"] + device["creations"]:
                if row["status"] == "failed":
                    raise ValueError(f"{device['api']}/{row['name']}: {row['reason']}")
            self.rows += (Row(device["api"], *(row[field.name] for field in fields(Row)[1:]))
                          for row in device["rows"] if row["status"] == "ok")

    def find(self, name: str, api: Optional[str] = None) -> Optional[Row]:
        """On the first API unless one is given. A name with a shape needs no size."""
        return next((row for row in self.rows
                     if row.api == (api or self.apis[0]) and name in (row.name, row.family)), None)

    def family(self, family: str, api: Optional[str] = None) -> list[Row]:
        return sorted((row for row in self.rows
                       if (row.api, row.family) == (api or self.apis[0], family)),
                      key=lambda row: row.words)
