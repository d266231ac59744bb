from abc import abstractmethod
from collections.abc import Iterable
from functools import partial
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_list_or_404

from campaigns.access import seats
from campaigns.models import Membership, Role


def acting_gm(campaign_id: int) -> Membership:
    """A GM for the admin to act as, since services need a member and the operator is not one."""
    return get_list_or_404(seats(), campaign=campaign_id, role=Role.GM)[0]


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    show_full_result_count = False
    ordering = ["-pk"]


class ReadOnlyInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    pass


class DeletesByService(admin.ModelAdmin):  # type: ignore[type-arg]
    @abstractmethod
    def delete_by_service(self, row: Any) -> None: ...

    def delete_model(self, request: HttpRequest, obj: Model) -> None:
        # The admin's own transaction would hold SQLite's one writer through every batch.
        transaction.on_commit(partial(self.delete_by_service, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)

    def get_deleted_objects(self, objs: Iterable[Model], request: HttpRequest) -> Any:
        """Django would list every entry of a log, then refuse because entries are read-only."""
        names = [str(row) for row in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, set(), []
