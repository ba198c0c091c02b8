from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import product
from random import Random

from common.seeding import may, office_time, staff

from .models import Cita, Cliente, Empleado, Expediente, Factura, Servicio

# Given name, family name, post, and the supervisor's place in this list.
EMPLOYEES = [
    ("Amparo", "Llorente", "socio", None),
    ("Lucía", "Barreiro", "asesor", 0),
    ("Iñaki", "Etxeberria", "asesor", 0),
    ("Matías", "Quiroga", "asesor", 0),
    ("Rocío", "Palomo", "admin", 0),
    ("Javier", "Cuesta", "admin", 4),
    ("Javier", "Otero", "becario", 1),
    ("Ximena", "Arce", "becario", 1),
]
SERVICES = {"Contabilidad": 120, "Nóminas": 65, "Renta": 55, "Protección de datos": 30, "Auditoría": 400}
# Every other one, from the first, is Lucía's. The nth (from 0) has EXP-(700 + n), F-(3000 + n) and appointment n + 1.
NAMED = {
    "Panadería La Espiga": "SOC",
    "Talleres Montalbán": "SOC",
    "Begoña Urrutia": "AUT",
    "Ramón Escudero": "PAR",
    "Óscar Villalba": "AUT",
    "Hostal Miramar": "SOC",
    "Pilar Soler": "PAR",
    "Club Náutico Levante": "ASO",
    "Pilar Zamora": "AUT",
    "Construcciones Arnedo": "SOC",
    "Facundo Ledesma": "PAR",
    "Transportes Arnedo": "SOC",
}
GIVEN = "Adrián Beatriz Camila Diego Elena Fermín Gloria Hugo Irene Joaquín Marisol Néstor"
FAMILY = "Aguilar Benítez Carrasco Domínguez Fuentes Gallardo Herrera Ibarra Jurado Lozano Medina Navarro"
CITIES = ["Madrid", "Getafe", "Toledo", "Móstoles", "Segovia", "Ávila", "Cuenca"]
SUBJECTS = {
    "FIS": ["Requerimiento de Hacienda", "Aplazamiento del IVA", "Impuesto de sucesiones"],
    "LAB": ["Despido objetivo", "Solicitud de jubilación", "Inspección de trabajo"],
    "MER": ["Ampliación de capital", "Cambio de estatutos"],
    "EXT": ["Permiso de residencia", "Nacionalidad"],
    "TRA": ["Recurso de multa", "Matriculación de vehículo"],
}
REASONS = ["Firma de poderes", "Entrega de documentación", "Primera consulta", "Revisión del trimestre", ""]


def seed(random: Random, now: datetime) -> None:
    today = now.date()
    adviser = may("view add change", "cliente expediente cita") + may("view", "factura servicio")
    users = {
        0: staff("amparo", superuser=True),
        1: staff("lucia", adviser),
        4: staff("rocio", may("view add change delete", "factura cita") + may("view", "cliente")),
    }
    team: list[Empleado] = []
    for number, (given, family, post, supervisor) in enumerate(EMPLOYEES):
        team.append(
            Empleado.objects.create(
                usuario=users.get(number),
                nombre=given,
                apellidos=family,
                puesto=post,
                supervisor=None if supervisor is None else team[supervisor],
                fecha_contratacion=date(2011 + 2 * number, 1 + number, 15),
                salario=52300 - 5400 * number,
                extension=str(210 + number),
            )
        )
    clients = customers(random, today, team[1:4])
    for number in range(460):
        named = number < 12
        client = clients[number] if named else random.choice(clients[:12] + clients[:-12])
        area = random.choice(["FIS", "LAB", *SUBJECTS])
        opened = today - timedelta(days=random.randint(0, random.choice([15, 90, 500])))
        Expediente.objects.create(
            referencia=f"EXP-{700 + number}",
            asunto=random.choice(SUBJECTS[area]),
            cliente=client,
            area=area,
            estado=1 if named else random.randint(1, 5),
            responsable=client.asesor if named else random.choice([client.asesor, *team[:4], None]),
            fecha_apertura=opened,
            plazo=opened + timedelta(days=random.randint(5, 60)) if named or number % 6 else None,
            horas=random.randint(1, random.choice([8, 25, 120])),
            urgente=not named and random.random() < 0.18,
        )
    for number in range(620):
        issued = today - timedelta(days=random.randint(0, random.choice([25, 140, 600])))
        Factura.objects.create(
            numero=f"F-{3000 + number}",
            cliente=clients[number] if number < 12 else random.choice(clients[:12] + clients[:-8]),
            fecha=issued,
            vencimiento=issued + timedelta(days=30),
            importe=Decimal(random.randint(3000, random.choice([20000, 60000, 300000]))) / 100,
            estado="P" if number < 12 else random.choice("CCCCCCCCPPPBA"),
            forma_pago=random.choice(["dom", *Factura.FORMAS]),
        )
    for number in range(300):
        client = clients[number] if number < 12 else random.choice(clients[:12] + clients[:-20])
        spread = random.choice([3, 14, 60])
        Cita.objects.create(
            cliente=client,
            empleado=random.choice([client.asesor or team[0]] * 3 + [team[0]]),
            inicio=office_time(random, now, 1 if number < 12 else -spread, spread),
            duracion=random.choice([15, 30, 30, 45, 60, 90]),
            modalidad="P" if number < 12 else random.choice("PPTV"),
            motivo=REASONS[number % 5],
            confirmada=number >= 12 and random.random() < 0.6,
        )


def customers(random: Random, today: date, advisers: list[Empleado]) -> list[Cliente]:
    services = [Servicio.objects.create(nombre=name, precio=price) for name, price in SERVICES.items()]
    others = random.sample(list(product(GIVEN.split(), FAMILY.split())), 120)
    names = {**NAMED, **{" ".join(name): random.choice(["PAR", "AUT"]) for name in others}}
    fees = random.sample(range(20, 480), len(names))
    clients = []
    for number, (name, kind) in enumerate(names.items()):
        named = number < 12
        client = Cliente.objects.create(
            nombre=name,
            nif=f"{50110000 + number * 37}K" if kind in ("PAR", "AUT") else f"B{28440000 + number * 37}",
            tipo=kind,
            ciudad=CITIES[number % 7] if named else random.choice(["Madrid", *CITIES]),
            telefono=f"600555{100 + number}" if named or number % 6 else "",
            correo=f"c{100 + number}@buzon.example" if named or number % 5 else "",
            asesor=advisers[[0, 1, 0, 2][number % 4]] if named else random.choice([*advisers, *advisers, None]),
            cuota=fees[number],
            fecha_alta=today - timedelta(days=3 + 13 * (len(names) - 1 - number)),
            activo=named or random.random() < 0.85,
        )
        client.servicios.set(random.sample(services[:-1], random.choice([0, 1, 1, 2, 3])))
        clients.append(client)
    return clients
