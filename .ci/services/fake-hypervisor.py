"""Runs the real nova-compute on Nova's fake driver, with migrations that tests can spoil.

A VM's property fake:migration decides: "refuse" fails the pre-check, "fail" rolls back midway,
and "hang" runs until it is aborted. Started by the `openstack` script with nova-compute's options.
"""
import sys
import time

from nova.cmd import compute  # first, as it patches threads and sleep
from nova import exception
from nova.virt import fake


class Hypervisor(fake.FakeDriver):
    vcpus = 32
    memory_mb = 131072
    local_gb = 1000
    hanging = set()

    def init_host(self, host):
        super().init_host(host + ".cloud.test")  # as with libvirt, not the service's name

    def check_can_live_migrate_source(self, context, instance, check_data, block_device_info=None):
        if instance.metadata.get("fake:migration") == "refuse":
            raise exception.MigrationPreCheckError(reason="The target's CPU lacks avx512f.")
        return check_data

    def live_migration(self, context, instance, dest, finish, recover, block=False, data=None):
        fate = instance.metadata.get("fake:migration")
        if fate == "fail":
            recover(context, instance, dest, data)
        elif fate == "hang":
            self.hanging.add(instance.uuid)
            while instance.uuid in self.hanging:
                time.sleep(0.1)
            recover(context, instance, dest, data, migration_status="cancelled")
        else:
            finish(context, instance, dest, block, data)
            self.instances.pop(instance.uuid, None)

    def live_migration_abort(self, instance):
        self.hanging.discard(instance.uuid)


fake.Hypervisor = Hypervisor
sys.exit(compute.main())
